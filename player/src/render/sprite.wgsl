// One instance is one quad: a picture, a glyph or a rounded panel. Colours stay in sRGB.

struct Quad {
    @location(0) centre: vec2f,
    // Half of the quad's width and half of its height, as vectors in clip space.
    @location(1) axes: vec4f,
    // The corners in the texture. For a panel, xy is its half size in pixels.
    @location(2) area: vec4f,
    @location(3) color: vec4f,
    // Flash, additive, and the corner radius, which is -1 for a picture, -2 for a crisp one and
    // -3 for a sharp one.
    @location(4) look: vec3f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    @location(2) look: vec3f,
    @location(3) half_size: vec2f,
}

@group(0) @binding(0) var sheet: texture_2d<f32>;
@group(0) @binding(1) var smooth_sampler: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Fragment {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    let side = corner * 2.0 - 1.0;
    let position = quad.centre + side.x * quad.axes.xy + side.y * quad.axes.zw;
    // A panel's quad is a pixel larger than the panel, for its soft edge.
    let uv = select(side * (quad.area.xy + 1.0), mix(quad.area.xy, quad.area.zw, corner), quad.look.z < 0.0);
    return Fragment(vec4f(position, 0.0, 1.0), uv, quad.color, quad.look, quad.area.xy);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    var texel: vec4f;
    // WGSL gives derivatives only outside branches.
    let uv_a_pixel = fwidth(in.uv);
    let size = vec2f(textureDimensions(sheet));
    let is_sharp = in.look.z < -2.5;
    if in.look.z < -1.5 && !is_sharp {
        texel = textureLoad(sheet, vec2i(in.uv * size), 0);
    } else if in.look.z < 0.0 {
        // One sample serves both, since a rasteriser in software pays for every branch's.
        let edge = round(in.uv * size);
        let blend = clamp(uv_a_pixel * size, vec2f(1e-4), vec2f(1.0));
        let past = clamp((in.uv * size - edge) / blend, vec2f(-0.5), vec2f(0.5));
        let uv = select(in.uv, (edge + past) / size, is_sharp);
        texel = textureSampleLevel(sheet, smooth_sampler, uv, 0.0);
    } else {
        let beyond = abs(in.uv) - in.half_size + in.look.z;
        let outside = length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - in.look.z;
        texel = vec4f(clamp(0.5 - outside, 0.0, 1.0));
    }
    let rgb = mix(texel.rgb * in.color.rgb, vec3f(texel.a), in.look.x);
    // With premultiplied alpha, light that hides nothing is added.
    return vec4f(rgb, texel.a * (1.0 - in.look.y)) * in.color.a;
}

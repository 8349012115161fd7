//! Colours, and the names of those that the games share.

/// sRGB with straight alpha, written as `"#ffd166"` or `"#ffd16680"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Color(pub [u8; 4]);

impl From<Color> for String {
    fn from(color: Color) -> Self {
        let text = format!("#{:08x}", u32::from_be_bytes(color.0));
        if color.0[3] == u8::MAX { text[..7].to_owned() } else { text }
    }
}

impl TryFrom<String> for Color {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').unwrap_or_default();
        match (digits.len(), u32::from_str_radix(digits, 16)) {
            (6, Ok(rgb)) => Ok(Self::hex(rgb)),
            (8, Ok(rgba)) => Ok(Self(rgba.to_be_bytes())),
            _ => Err(format!("{text:?} is not a colour, as in \"#ffd166\"")),
        }
    }
}

impl Color {
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const NIGHT: Self = Self::hex(0x0b1026);
    pub const DUSK: Self = Self::hex(0x1b2250);
    pub const INDIGO: Self = Self::hex(0x3a3f8f);
    pub const MOON: Self = Self::hex(0xf4f1de);
    pub const GOLD: Self = Self::hex(0xffd166);
    pub const CORAL: Self = Self::hex(0xef6f6c);
    pub const RED: Self = Self::hex(0xff3b30);
    pub const MINT: Self = Self::hex(0x5ed3b0);
    pub const SKY: Self = Self::hex(0x6ec6ff);
    pub const VIOLET: Self = Self::hex(0xa78bfa);
    pub const EARTH: Self = Self::hex(0x8a5a44);
    pub const LEAF: Self = Self::hex(0x69b55c);

    pub const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    pub fn faded(self, opacity: f32) -> Self {
        let [r, g, b, a] = self.0;
        Self([r, g, b, (f32::from(a) * opacity) as u8])
    }

    pub fn mixed(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share) as u8
        }))
    }
}

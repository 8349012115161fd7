//! `#[derive(Fields)]`. The code that it writes is for `triptych-core` alone.

mod input;

use input::Struct;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, parse_macro_input};

/// Implements `Fields`, `Setting`, `Default`, `Serialize` and `Deserialize`.
///
/// A field's name is its key, and its doc comment its line of help. Files and hashes leave
/// defaults out, so a released key or default is part of the file format.
///
/// | in `#[field(..)]` | gives | if left out |
/// |---|---|---|
/// | `default = 3` | its default | its type's |
/// | `label = "Travel"` | its name in the inspector | its key, as words |
/// | `spec = range(..)` | what its type asks for, such as a range | nothing |
/// | `shown = self.is_open` | whether the inspector shows it | always |
///
/// `#[fields(noun = "phase", most = 16)]` names one in a list, and limits the list.
/// `#[fields(view = Appearance)]` names the variant of `Value` that it is seen as, if not `Group`.
/// `#[fields(cosmetic = true)]` keeps it out of the fingerprint of whatever has it as a field.
#[proc_macro_derive(Fields, attributes(field, fields))]
pub fn derive_fields(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let impls = |item: Struct| [schema(&item), setting(&item), files(&item)].into_iter().collect();
    let input = parse_macro_input!(input as DeriveInput);
    Struct::parse(input).map_or_else(syn::Error::into_compile_error, impls).into()
}

fn schema(item: &Struct) -> TokenStream {
    let (name, (ident, key)) = (&item.name, item.idents_and_keys());
    let (label, help) = (item.each(|field| &field.label), item.each(|field| &field.help));
    let (spec, shown) = (item.each(|field| &field.spec), item.each(|field| &field.shown));
    let (index, cosmetic) = (0..ident.len(), &item.cosmetic);
    let (generics, arguments, _) = item.generics.split_for_impl();
    quote! {
        impl #generics crate::schema::Fields for #name #arguments {
            fn fields(&self) -> Vec<crate::schema::Field<'_, crate::schema::Value<'_>>> {
                vec![#(crate::schema::Field {
                    key: #key, label: #label, help: #help, shown: #shown,
                    value: crate::schema::Setting::value(&self.#ident, #spec),
                }),*]
            }

            fn fields_mut(&mut self) -> Vec<crate::schema::Field<'_, crate::schema::ValueMut<'_>>> {
                let shown = [#(#shown),*];
                vec![#(crate::schema::Field {
                    key: #key, label: #label, help: #help, shown: shown[#index],
                    value: crate::schema::Setting::value_mut(&mut self.#ident, #spec),
                }),*]
            }

            #[inline]
            fn any(&self, key: &str) -> Option<&dyn std::any::Any> {
                match key { #(#key => Some(&self.#ident),)* _ => None }
            }

            fn any_mut(&mut self, key: &str) -> Option<&mut dyn std::any::Any> {
                match key { #(#key => Some(&mut self.#ident),)* _ => None }
            }

            fn is_cosmetic(&self) -> bool {
                #cosmetic
            }

            fn play_digest(&self) -> crate::base::hash::Digest {
                let (default, mut hasher) = (Self::defaults(), crate::base::hash::KeyedHasher::default());
                #(crate::schema::hash_field(&mut hasher, #key, &self.#ident, &default.#ident, #spec);)*
                hasher.finish()
            }
        }
    }
}

fn setting(item: &Struct) -> TokenStream {
    let Struct { name, view, .. } = item;
    let (ident, default) = (item.idents_and_keys().0, item.each(|field| &field.default));
    let (noun, most) = (item.noun.iter(), item.most.iter());
    let (generics, arguments, _) = item.generics.split_for_impl();
    let defaults = match item.generics.params.is_empty() {
        true => quote! {
            fn defaults() -> &'static Self {
                static DEFAULTS: std::sync::LazyLock<#name> = std::sync::LazyLock::new(#name::default);
                &DEFAULTS
            }
        },
        // A static cannot be generic.
        false => quote!(
            fn defaults() -> Self {
                Self::default()
            }
        ),
    };
    quote! {
        impl #generics Default for #name #arguments {
            fn default() -> Self {
                Self { #(#ident: #default),* }
            }
        }

        impl #generics #name #arguments { #defaults }

        impl #generics crate::schema::Setting for #name #arguments {
            type Spec = ();
            #(const NOUN: &str = #noun;)*
            #(const MOST: usize = #most;)*

            fn value(&self, (): ()) -> crate::schema::Value<'_> {
                crate::schema::Value::#view(self)
            }

            fn value_mut(&mut self, (): ()) -> crate::schema::ValueMut<'_> {
                crate::schema::ValueMut::#view(self)
            }

            fn adopt(&mut self, before: &Self, after: &Self) {
                #(crate::schema::Setting::adopt(&mut self.#ident, &before.#ident, &after.#ident);)*
            }

            fn merge(versions: crate::base::versions::Versions<&Self>) -> Self {
                Self { #(#ident: crate::schema::Setting::merge(versions.map(|all| &all.#ident))),* }
            }
        }
    }
}

fn files(item: &Struct) -> TokenStream {
    let (name, (ident, key)) = (&item.name, item.idents_and_keys());
    let (title, index) = (name.to_string(), 0..ident.len());
    let (parameters, (generics, arguments, _)) =
        (&item.generics.params, item.generics.split_for_impl());
    quote! {
        impl #generics serde::Serialize for #name #arguments {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct as _;
                let default = Self::defaults();
                let count = 0 #(+ usize::from(crate::schema::stored::differs(&self.#ident, &default.#ident)))*;
                let mut out = serializer.serialize_struct(#title, count)?;
                #(crate::schema::stored::write_field(&mut out, #key, &self.#ident, &default.#ident)?;)*
                out.end()
            }
        }

        impl #generics crate::schema::stored::Keyed for #name #arguments {
            const TITLE: &str = #title;
            const KEYS: &[&str] = &[#(#key),*];

            fn read_field<'de, A: serde::de::MapAccess<'de>>(&mut self, index: usize, map: &mut A) -> Result<(), A::Error> {
                match index {
                    #(#index => crate::schema::stored::read_field(&mut self.#ident, map),)*
                    _ => Ok(()),
                }
            }
        }

        impl<'de, #parameters> serde::Deserialize<'de> for #name #arguments {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                crate::schema::stored::read(deserializer)
            }
        }
    }
}

//! Reads a struct and its attributes.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Data, DeriveInput, Error, Expr, ExprLit, Generics, Ident, Lit, Result};

pub struct Struct {
    pub name: Ident,
    pub generics: Generics,
    pub noun: Option<Expr>,
    pub most: Option<Expr>,
    pub view: TokenStream,
    pub cosmetic: TokenStream,
    fields: Vec<Field>,
}

pub struct Field {
    ident: Ident,
    pub default: TokenStream,
    pub label: TokenStream,
    pub help: TokenStream,
    pub spec: TokenStream,
    pub shown: TokenStream,
}

/// The values of these options in `#[name(option = value, ..)]`. Any other option is an error.
fn options<const N: usize>(
    attributes: &[Attribute],
    name: &str,
    known: [&str; N],
) -> Result<[Option<Expr>; N]> {
    let mut values = [const { None }; N];
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident(name)) {
        attribute.parse_nested_meta(|option| {
            let index = known.iter().position(|known| option.path.is_ident(known));
            let index = index.ok_or_else(|| option.error(format!("expected one of {known:?}")))?;
            values[index] = Some(option.value()?.parse()?);
            Ok(())
        })?;
    }
    Ok(values)
}

fn string(expr: &Expr) -> Option<String> {
    if let Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) = expr {
        Some(text.value())
    } else {
        None
    }
}

fn or(given: Option<Expr>, otherwise: impl ToTokens) -> TokenStream {
    given.map_or_else(|| otherwise.into_token_stream(), Expr::into_token_stream)
}

impl Struct {
    pub fn parse(input: DeriveInput) -> Result<Self> {
        let Data::Struct(data) = input.data else {
            return Err(Error::new_spanned(input.ident, "only a struct has fields"));
        };
        let [noun, most, view, cosmetic] =
            options(&input.attrs, "fields", ["noun", "most", "view", "cosmetic"])?;
        let fields = data.fields.iter().map(Field::parse).collect::<Result<_>>()?;
        Ok(Self {
            name: input.ident,
            generics: input.generics,
            noun,
            most,
            view: or(view, quote!(Group)),
            cosmetic: or(cosmetic, false),
            fields,
        })
    }

    pub fn each(&self, part: fn(&Field) -> &TokenStream) -> Vec<&TokenStream> {
        self.fields.iter().map(part).collect()
    }

    pub fn idents_and_keys(&self) -> (Vec<&Ident>, Vec<String>) {
        self.fields.iter().map(|field| (&field.ident, field.ident.to_string())).unzip()
    }
}

impl Field {
    fn parse(field: &syn::Field) -> Result<Self> {
        let ident = field.ident.clone().ok_or_else(|| Error::new_spanned(field, "name it"))?;
        let [default, label, spec, shown] =
            options(&field.attrs, "field", ["default", "label", "spec", "shown"])?;
        let docs = field.attrs.iter().filter(|attribute| attribute.path().is_ident("doc"));
        let help: String =
            docs.filter_map(|doc| string(&doc.meta.require_name_value().ok()?.value)).collect();
        let words = ident.to_string().replace('_', " ");
        Ok(Self {
            ident,
            default: match default.as_ref().and_then(string) {
                Some(text) => quote!(#text.into()),
                None => or(default, quote!(Default::default())),
            },
            label: or(label, words[..1].to_uppercase() + &words[1..]),
            help: help.trim_start().to_token_stream(),
            spec: or(spec, quote!(())),
            shown: or(shown, true),
        })
    }
}

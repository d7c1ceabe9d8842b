//! Unicode's compatibility forms (NFKC), a character at a time: `３` is `3`, and `½` is `1⁄2`.
//!
//! A browser has these tables already, and they would add a sixth to the page's download. So with the `js`
//! feature, WebAssembly asks it.

#[cfg(not(all(feature = "js", target_arch = "wasm32")))]
mod source {
    use std::iter::once;

    use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfkc_quick};

    /// The compatibility form of `c`.
    pub fn nfkc(c: char) -> impl Iterator<Item = char> {
        c.nfkc()
    }

    /// Whether `c` is its own compatibility form.
    #[inline]
    pub fn is_nfkc(c: char) -> bool {
        is_nfkc_quick(once(c)) != IsNormalized::No
    }
}

#[cfg(all(feature = "js", target_arch = "wasm32"))]
mod source {
    pub fn nfkc(c: char) -> impl Iterator<Item = char> {
        String::from(js_sys::JsString::from(c).normalize("NFKC")).chars().collect::<Vec<_>>().into_iter()
    }

    pub fn is_nfkc(c: char) -> bool {
        nfkc(c).eq([c])
    }
}

pub(crate) use source::{is_nfkc, nfkc};

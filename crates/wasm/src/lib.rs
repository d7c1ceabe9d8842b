//! WebAssembly bindings for the page in `web/`. They only translate: each function takes the page's fields as they
//! were typed, and gives a plain object, or throws one for bad input. `web/src/engine/types.ts` has the shapes.

#[macro_use]
mod values;

mod play;
mod query;
mod search;
mod setup;
mod watch;

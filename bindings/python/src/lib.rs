//! The native half of the Python package: it runs a request, and hands over what comes back. The types that
//! users see are in the folder `icosasim`.

mod errors;
mod host;
mod payouts;
mod report;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::panic;

    use icosasim::report::{Kind, Locale, Message};
    use icosasim::{Command, cli};
    use pyo3::prelude::*;

    use crate::errors::guarded;
    #[pymodule_export]
    use crate::payouts::{Array, payouts};
    #[pymodule_export]
    use crate::report::{Report, run};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(_module: &Bound<PyModule>) -> PyResult<()> {
        // A panic becomes an exception, which says all there is to say.
        panic::set_hook(Box::new(|_| ()));
        Ok(())
    }

    /// The command line, as the whole of this process.
    #[pyfunction]
    fn main(py: Python, arguments: Vec<OsString>) -> u8 {
        drop(panic::take_hook());
        py.detach(|| panic::catch_unwind(|| cli::main(arguments)).unwrap_or(101))
    }

    /// Its name, its arity, whether it names files, its choices, and whether it is required.
    type Field = (&'static str, &'static str, bool, &'static [&'static str], bool);

    /// Each command's name, what it does, whether it can write files, its streamed table, and its fields.
    #[pyfunction]
    #[allow(clippy::type_complexity, reason = "Python gives the parts their names")]
    fn commands()
    -> Vec<(&'static str, String, bool, Option<(&'static str, &'static [&'static str])>, Vec<Field>)> {
        let field = |field: &icosasim::Field| {
            (field.name, field.arity.name(), field.names_files, field.choices, field.is_required)
        };
        let described = |command: Command| {
            let about = Locale::default().say(&Message::new(format!("help-of-{}", command.name())));
            let fields = command.fields().map(field).collect();
            (command.name(), about, command.has_output(), Kind::of(command).streamed_table(), fields)
        };
        Command::all().map(described).collect()
    }

    #[pyfunction]
    fn languages() -> Vec<&'static str> {
        Locale::languages().collect()
    }

    /// What `--help` says of a field, and what it calls its value.
    #[pyfunction]
    fn help(command: &str, field: &str) -> [String; 2] {
        let Some(command) = Command::named(command) else { return Default::default() };
        let (locale, help) = (Locale::default(), command.help(field));
        let value = help.attribute("value");
        [help, value].map(|said| if locale.has(&said) { locale.say(&said) } else { String::new() })
    }

    /// Panics, on a worker or on this thread, so that the tests can see what becomes of that.
    #[pyfunction]
    fn provoke_panic(py: Python, on_worker: bool) -> PyResult<()> {
        let provoke = || -> Result<(), icosasim::Diagnostic> { panic!("provoked") };
        guarded(py, || match on_worker {
            true => crate::work::watch(py, Locale::default(), None, None, move |_| provoke()),
            false => provoke().map_err(|error| crate::errors::error(py, &error, Locale::default())),
        })
    }
}

//! Errors and warnings as data, to be put into words in any language.

mod offer;
mod render;
mod span;

use std::io;

pub use offer::Offer;
pub use span::Span;

use crate::message::{Argument, Message};

/// An error or a warning: what is wrong, where, and what would mend it. It displays in English, and
/// [`text`](Self::text) gives it in any language.
#[derive(Clone, PartialEq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, PartialEq)]
struct Parts {
    kind: DiagnosticKind,
    message: Message,
    /// In place of the message's own attribute `help`.
    help: Option<Message>,
    span: Option<Span>,
    field: Option<String>,
    offers: Vec<Offer>,
    /// The offers that rewrite a game, in words.
    rewrites: Vec<(Offer, Message)>,
    /// What was being done, such as "in n=3", the outermost last.
    context: Vec<Message>,
    details: Vec<Diagnostic>,
    cause: Option<io::ErrorKind>,
}

/// Its messages hold no NaN.
impl Eq for Diagnostic {}

/// What sort of thing a [`Diagnostic`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiagnosticKind {
    /// The request cannot work as it is put, whatever its files hold.
    Usage,
    /// A game or a file is at fault, or the system failed.
    Failure,
    /// The work was cancelled.
    Cancelled,
    /// The work goes on, but may not be what was meant.
    Warning,
}

// The builders have hundreds of callers, and inlining them would only lengthen the build.
impl Diagnostic {
    /// A failure, or a warning if the message's key starts with `warning-` and not with `error-`.
    #[doc(hidden)]
    #[inline(never)]
    pub fn new(message: impl Into<Message>) -> Self {
        let message = message.into();
        let kind = if message.key.starts_with("warning-") {
            DiagnosticKind::Warning
        } else {
            DiagnosticKind::Failure
        };
        let (offers, rewrites, context, details) = Default::default();
        Self(Box::new(Parts {
            kind,
            message,
            help: None,
            span: None,
            field: None,
            offers,
            rewrites,
            context,
            details,
            cause: None,
        }))
    }

    /// The error of work that was cancelled.
    pub fn cancelled() -> Self {
        Self::new("error-cancelled").changed(|parts| parts.kind = DiagnosticKind::Cancelled)
    }

    fn changed(mut self, change: impl FnOnce(&mut Parts)) -> Self {
        change(&mut self.0);
        self
    }

    /// Gives the message's `$name` its value.
    #[doc(hidden)]
    #[inline(never)]
    pub fn with(self, name: &'static str, value: impl Into<Argument>) -> Self {
        self.changed(|parts| parts.message.arguments.push((name, value.into())))
    }

    /// Blames the request.
    pub(crate) fn usage(self) -> Self {
        self.changed(|parts| parts.kind = DiagnosticKind::Usage)
    }

    /// Gives advice that the message does not have by itself.
    #[inline(never)]
    pub(crate) fn advise(self, help: impl Into<Message>) -> Self {
        self.changed(|parts| parts.help = Some(help.into()))
    }

    /// Gives the message's `$cause` what the system said. If that is a diagnostic which a reader or a
    /// writer passed on, it says more, and is returned instead.
    #[inline(never)]
    pub(crate) fn because(self, error: io::Error) -> Self {
        let kind = error.kind();
        let diagnostic = error.downcast().unwrap_or_else(|error| self.with("cause", &error));
        diagnostic.changed(|parts| parts.cause = parts.cause.or(Some(kind)))
    }

    /// Says what was being done, before the message.
    #[inline(never)]
    pub(crate) fn within(self, context: Message) -> Self {
        self.changed(|parts| parts.context.push(context))
    }

    /// Adds `offers` to those that it has. Unless it has advice, it says to try them.
    #[inline(never)]
    pub(crate) fn offering(mut self, offers: impl IntoIterator<Item = Offer>) -> Self {
        for offer in offers {
            if !self.0.offers.contains(&offer) {
                self.0.offers.push(offer);
            }
        }
        self
    }

    /// Adds an offer that rewrites a game, with the line of the help that shows it.
    pub(crate) fn spelling_out(mut self, offer: Offer, line: Message) -> Self {
        self.0.rewrites.extend((!self.0.offers.contains(&offer)).then(|| (offer.clone(), line)));
        self.offering([offer])
    }

    pub(crate) fn keeping(self, is_kept: impl Fn(&Offer) -> bool) -> Self {
        self.changed(|parts| parts.offers.retain(is_kept))
    }

    /// Blames the `value` that a request gives to `field`.
    pub(crate) fn in_field(self, field: &str, value: &str) -> Self {
        let context = Message::new("offer-set").with("field", field).with("value", value);
        self.usage().within(context).changed(|parts| parts.field = Some(field.to_owned()))
    }

    #[inline(never)]
    pub(crate) fn at(self, span: Span) -> Self {
        self.changed(|parts| parts.span = Some(span))
    }

    /// Lists the several faults that this one sums up.
    pub(crate) fn listing(self, details: Vec<Self>) -> Self {
        self.changed(|parts| parts.details = details)
    }

    /// What sort of thing it says.
    pub fn kind(&self) -> DiagnosticKind {
        self.0.kind
    }

    /// What is wrong, such as `division-by-zero`. Unlike the wording, it stays the same in later releases.
    pub fn code(&self) -> &str {
        self.0.message.key.split_once('-').map_or("", |(_, code)| code)
    }

    /// Where it is wrong, if that is in a game or a file.
    pub fn span(&self) -> Option<&Span> {
        self.0.span.as_ref()
    }

    /// The field of the request whose value is wrong, if one is.
    pub fn field(&self) -> Option<&str> {
        self.0.field.as_deref()
    }

    /// Changes, any one of which would mend it.
    pub fn offers(&self) -> &[Offer] {
        &self.0.offers
    }

    /// The several faults that it sums up, such as one for each shard that cannot be merged.
    pub fn details(&self) -> &[Self] {
        &self.0.details
    }

    /// How the system failed, if it did.
    pub fn cause(&self) -> Option<io::ErrorKind> {
        self.0.cause
    }
}

impl From<io::Error> for Diagnostic {
    fn from(error: io::Error) -> Self {
        Self::new("error-system").because(error)
    }
}

/// For a reader or a writer to pass on.
impl From<Diagnostic> for io::Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::new(diagnostic.cause().unwrap_or(io::ErrorKind::Other), diagnostic)
    }
}

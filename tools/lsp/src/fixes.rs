//! Quick fixes for problems.

use std::ops::Range;

use lsp_types::{CodeAction, CodeActionKind, WorkspaceEdit};
use rorocube_schemas::{
    Changes, Code, Form, Problem, Role,
    ron::{Edit, Step, ValuePath},
    text::{self, Ledger},
};
use rorocube_tools::{list, project::fresh_id};

use crate::{diagnostics::diagnostic, project::Document, renaming::workspace_edit};

/// What stands in the first backticks after `start`.
fn quoted_after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.strip_prefix('`')?.split_once('`')?.0)
}

struct Fixer<'a> {
    document: &'a Document<'a>,
    problem: &'a Problem,
}

type Fix = (String, WorkspaceEdit);

impl Fixer<'_> {
    fn replacing(&self, title: String, bytes: Range<usize>, text: &str) -> Option<Fix> {
        let edit = self.document.positions.edit(&bytes, text);
        Some((
            title,
            WorkspaceEdit::new(
                [(self.document.project.uri(&self.document.file.path)?, vec![edit])].into(),
            ),
        ))
    }

    fn editing(&self, title: String, edit: &Edit) -> Option<Fix> {
        let edit =
            self.document.positions.edit_to(self.document.file.edited(edit)?.text.as_deref()?);
        Some((
            title,
            WorkspaceEdit::new(
                [(self.document.project.uri(&self.document.file.path)?, vec![edit])].into(),
            ),
        ))
    }

    fn path(&self) -> Option<ValuePath> {
        Some(self.document.file.parsed.as_ref()?.root.path_at(self.problem.span.start))
    }

    /// The spelling that the help suggests.
    fn respell(&self) -> Option<Fix> {
        let (Problem { help, message, span, code, .. }, text) = (self.problem, self.document.text);
        if *code == Code::Punctuation {
            let plain = quoted_after(help, "type ")?;
            return self.replacing(format!("Change to `{plain}`"), span.clone(), plain);
        }
        let meant = quoted_after(help, "did you mean ")?;
        let wrong = match code {
            // The problem is of the whole string, whose quotes are the mistake.
            Code::WrongType => &text[span.clone()],
            _ => message
                .split('`')
                .skip(1)
                .step_by(2)
                .map(|it| it.trim_matches(['{', '}']))
                .find(|it| text[span.clone()].contains(it))?,
        };
        let written = &text[span.clone()];
        let within = written.find(&format!("{{{wrong}")).map(|at| at + 1).or(written.find(wrong))?;
        self.replacing(
            format!("Change to `{meant}`"),
            span.start + within..span.start + within + wrong.len(),
            meant,
        )
    }

    fn clamp(&self) -> Option<Fix> {
        let span = self.problem.span.clone();
        let number: f64 = self.document.text[span.clone()].parse().ok()?;
        let nearest = match self.document.file.kind?.shape().at(&self.path()?.0)?.unwrapped().form {
            Form::Int(least, most) => (number as i128).clamp(least, most).to_string(),
            Form::Float(least, most) => number.clamp(least, most).to_string(),
            _ => return None,
        };
        self.replacing(format!("Change to {nearest}"), span.clone(), &nearest)
            .filter(|_| nearest != self.document.text[span])
    }

    fn add_field(&self) -> Option<Fix> {
        let (name, mut path) = (quoted_after(&self.problem.message, "")?, self.path()?);
        let root = &self.document.file.parsed.as_ref()?.root;
        // A choice's fields lie under its name.
        path.0
            .extend(root.find(&path.0)?.name.clone().filter(|_| !path.0.is_empty()).map(Step::Key));
        let path = path.key(name);
        let some_id = |role| match role {
            Role::Refers(kind) => list::of_kind(self.document.project.sources(), kind)
                .into_iter()
                .next()
                .map(|it| it.id)
                .unwrap_or_default(),
            Role::Path => String::new(),
            _ => fresh_id(),
        };
        let blank = self.document.file.kind?.shape().at(&path.0)?.blank(&some_id);
        self.editing(format!("Add `{name}`"), &Edit::Set(path, blank))
    }

    fn accept(&self) -> Option<Fix> {
        let (sources, (Step::Key(language), path)) =
            (self.document.project.sources(), self.problem.path.0.split_last()?)
        else {
            return None;
        };
        let line = text::lines(self.document.file).into_iter().find(|line| line.path.0 == path)?;
        let mut ledger = Ledger::read(sources)?;
        ledger.accept(&line.completed(&text::languages(sources)), &language.as_str().into());
        let changes: Changes = ledger.changes(sources);
        Some((
            format!("Accept the {language} text as up to date"),
            workspace_edit(self.document.project, &changes)?,
        ))
    }

    fn allow(&self) -> Option<Fix> {
        let (code, root) = (self.problem.code.name(), &self.document.file.parsed.as_ref()?.root);
        let end = if self.document.text.contains("\r\n") { "\r\n" } else { "\n" };
        self.replacing(
            format!("Allow `{code}` in this file"),
            root.span.start..root.span.start,
            &format!("// allow({code}){end}"),
        )
    }

    /// The likeliest first.
    fn all(&self) -> impl Iterator<Item = Fix> + use<> {
        let own = match self.problem.code {
            Code::OutOfRange => self.clamp(),
            Code::MissingField => self.add_field(),
            Code::StaleText => self.accept(),
            Code::UnknownField if self.problem.message.contains("no field") => self
                .path()
                .and_then(|path| self.editing("Remove this field".into(), &Edit::Remove(path))),
            _ => None,
        };
        [self.respell(), own, self.allow().filter(|_| !self.problem.is_error())]
            .into_iter()
            .flatten()
    }
}

pub(crate) fn actions(document: &Document, bytes: Range<usize>) -> Vec<CodeAction> {
    let problems = document.project.diagnostics.of(&document.file.path);
    let here = problems.filter(|it| {
        it.span.start <= bytes.end
            && bytes.start <= it.span.end
            && document.text.get(it.span.clone()).is_some()
    });
    let actions = here.flat_map(|problem| {
        Fixer { document, problem }.all().map(|(title, edit)| CodeAction {
            title,
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![diagnostic(problem, &document.positions)]),
            edit: Some(edit),
            ..CodeAction::default()
        })
    });
    actions.collect()
}

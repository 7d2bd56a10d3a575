//! Branches from the keyboard. A line that starts with a mark becomes the beat that it describes, when Enter is
//! pressed. The file only ever holds the beats.

use rorocube_schemas::{
    Changes, Document, Kind, Sources,
    model::{Beat, Condition, Dialogue, LanguageId, Say, Variable},
    ron::{Edit, Step, ValuePath},
    text::Piece,
};
use rorocube_tools::{
    list,
    project::{self, ContentRef, Refusal, fresh_id},
};
use serde_json::{Value, json};

use crate::{
    action::Action,
    form::{Form, Slot},
    names::refusal,
    panels::{NEW_COUNTER, NEW_FLAG},
};

pub(super) const EXAMPLES: &str = "* Carry them\n* {trust >= 2} Show off\n** A choice inside an option\n\
    ? helped and not won mission-1-1\n? playing boy or stars >= 5\n? else\n~ helped\n~ not helped\n~ trust +1\n-> boasting\n-> end";

/// The line that Enter was pressed in, and what is to be made of it.
struct Rewrite<'a> {
    sources: &'a Sources,
    dialogue: &'a Dialogue,
    line: &'a ValuePath,
    say: &'a Say,
    language: &'a LanguageId,
    changes: Changes,
    edits: Vec<Edit>,
}

/// Why a marked line stays as it is.
enum Slip {
    NotUnderstood,
    Refused(Refusal),
}

/// Tells whether the line at `path` was shorthand, or an empty line that ends a branch.
pub(super) fn apply(form: &mut Form, path: &ValuePath, language: &LanguageId) -> bool {
    let (sources, Some(Document::Dialogue(dialogue))) =
        (form.context.sources, form.file.document())
    else {
        return false;
    };
    let Some((_, Beat::Say(say))) = dialogue.beats_to(path).pop() else { return false };
    // A line that has been translated is a real line, whatever it starts with.
    if say.text.0.iter().any(|(code, words)| code != language && !words.is_empty()) {
        return false;
    }
    let mut rewrite = Rewrite {
        sources,
        dialogue,
        line: path,
        say,
        language,
        changes: Changes::default(),
        edits: Vec::new(),
    };
    let words = say.text.0.get(language).map_or("", |words| words.trim());
    let caret = match words.split_once(' ').map(|(mark, rest)| (mark, rest.trim())) {
        Some((mark @ ("*" | "**"), rest)) => rewrite.option(rest, mark == "**"),
        Some(("?", "else")) => rewrite.otherwise(),
        Some(("?", rest)) => rewrite.branch(rest),
        Some(("~", rest)) => rewrite.change(rest).map(|beat| rewrite.then_go_on(beat)),
        Some(("->", rest)) => rewrite.jump(rest).map(|beat| rewrite.then_go_on(beat)),
        None if words.is_empty()
            && let Some(caret) = rewrite.leave_branch() =>
        {
            Ok(caret)
        }
        _ => return false,
    };
    match caret {
        Ok(caret) => {
            let Rewrite { mut changes, edits, .. } = rewrite;
            edits.iter().for_each(|edit| _ = changes.edit(sources, &form.file.path, edit));
            form.context.ask(Action::Change(changes, None));
            form.context
                .ask(Action::Focus(caret.key("Say").key(field!(Say::text)).key(&language.0)));
        }
        Err(Slip::Refused(cause)) => form.context.ask(Action::Warn(refusal(&cause))),
        Err(Slip::NotUnderstood) => {
            form.context.ask(Action::Warn(t!("shorthand.line-not-understood-here", line = words)))
        }
    }
    true
}

/// Adds a beat that needs a variable, with the first of the right type, or a new one. Tells whether it is such a beat.
pub(super) fn add_with_variable(
    form: &mut Form,
    (list, index): (&Slot, usize),
    name: &str,
) -> bool {
    let (sources, mut changes) = (form.context.sources, Changes::default());
    let (new, stem) = if name == "Add" { (NEW_COUNTER, "counter") } else { (NEW_FLAG, "flag") };
    let declared = form.context.content.into_iter().flat_map(|content| &content.story.variables);
    let known =
        { declared }.find(|(_, it)| std::mem::discriminant(*it) == std::mem::discriminant(&new));
    let id = known.map_or_else(
        || ContentRef::new(Kind::Variable, stem).made_free(sources).id,
        |(id, _)| id.0.clone(),
    );
    let beat = match name {
        "If" => json!({ "If": { "when": { "Is": id } } }),
        "Set" => json!({ "Set": [id, true] }),
        "Add" => json!({ "Add": [id, 1] }),
        _ => return false,
    };
    if known.is_none() {
        changes = project::declare(sources, &id, new).unwrap_or_default();
    }
    changes.edit(sources, &form.file.path, &super::insertion(list, index, beat));
    form.context.ask(Action::Change(changes, None));
    true
}

impl Rewrite<'_> {
    /// An empty line by the same speaker, for the caret to go on in.
    fn next_line(&self) -> Value {
        json!({ "Say": { "id": fresh_id(), "who": self.say.who, "text": { &self.language.0: "" } } })
    }

    /// If the line is the last of a branch: the path of the beat that has the branch, and the steps from there.
    fn branch_ended(&self) -> Option<(ValuePath, ValuePath)> {
        let (list, index) = self.line.split_index()?;
        let (_, owner) = self.dialogue.beats_to(&list).pop()?;
        let (steps, beats) =
            owner.branches().into_iter().find(|(steps, _)| list.0.ends_with(&steps.0))?;
        (index + 1 == beats.len())
            .then(|| (ValuePath(list.0[..list.0.len() - steps.0.len()].to_vec()), steps))
    }

    fn leave_branch(&mut self) -> Option<ValuePath> {
        let (list, index) = self.branch_ended()?.0.split_index()?;
        self.edits.extend([
            Edit::Remove(self.line.clone()),
            Edit::Insert(list.index(index + 1), self.next_line()),
        ]);
        Some(list.index(index + 1))
    }

    fn then_go_on(&mut self, beat: Beat) -> ValuePath {
        let after =
            self.line.split_index().map(|(list, index)| list.index(index + 1)).unwrap_or_default();
        self.edits.extend([
            Edit::Set(self.line.clone(), json!(beat)),
            Edit::Insert(after.clone(), self.next_line()),
        ]);
        after
    }

    fn option(&mut self, words: &str, is_nested: bool) -> Result<ValuePath, Slip> {
        // An option may as well start with a placeholder, such as `{player}`.
        let guarded = words.strip_prefix('{').and_then(|it| it.split_once("} "));
        let guarded = guarded.filter(|(name, _)| matches!(Piece::of(name), Piece::Other(_)));
        let when = guarded.map(|(condition, _)| self.condition(condition)).transpose()?;
        let words = guarded.map_or(words, |(_, words)| words.trim());
        let option = json!({ "id": fresh_id(), "text": { &self.language.0: words }, "when": when, "then": [self.next_line()] });
        let (list, index) = self.line.split_index().ok_or(Slip::NotUnderstood)?;
        let before = self.dialogue.beats_to(self.line).pop().and_then(|(before, _)| before.last());
        let place = match (self.branch_ended(), before) {
            (Some((owner, ValuePath(steps))), _)
                if !is_nested && let [.., Step::Index(own), _] = steps[..] =>
            {
                Some(owner.join(&"Choice/options".into()).index(own + 1))
            }
            (_, Some(Beat::Choice(choice))) => Some(
                list.index(index - 1).join(&"Choice/options".into()).index(choice.options.len()),
            ),
            _ => None,
        };
        match &place {
            Some(place) => self
                .edits
                .extend([Edit::Remove(self.line.clone()), Edit::Insert(place.clone(), option)]),
            None => self.edits.push(Edit::Set(
                self.line.clone(),
                json!({ "Choice": { "id": fresh_id(), "options": [option] } }),
            )),
        }
        Ok(place.unwrap_or(self.line.join(&"Choice/options/0".into())).join(&"then/0".into()))
    }

    fn branch(&mut self, words: &str) -> Result<ValuePath, Slip> {
        let branch =
            json!({ "If": { "when": self.condition(words)?, "then": [self.next_line()] } });
        self.edits.push(Edit::Set(self.line.clone(), branch));
        Ok(self.line.join(&"If/then/0".into()))
    }

    fn otherwise(&mut self) -> Result<ValuePath, Slip> {
        let (owner, _) = self
            .branch_ended()
            .filter(|(_, steps)| *steps == "If/then".into())
            .ok_or(Slip::NotUnderstood)?;
        let otherwise = owner.join(&"If/otherwise".into());
        let edit = match self.dialogue.beats_to(&owner).pop() {
            Some((_, Beat::If(branch))) if branch.otherwise.is_empty() => {
                Edit::Set(otherwise.clone(), json!([self.next_line()]))
            }
            _ => Edit::Insert(otherwise.index(0), self.next_line()),
        };
        self.edits.extend([Edit::Remove(self.line.clone()), edit]);
        Ok(otherwise.index(0))
    }

    fn change(&mut self, words: &str) -> Result<Beat, Slip> {
        Ok(match Vec::from_iter(words.split_whitespace())[..] {
            [flag] => Beat::Set(self.variable(flag, NEW_FLAG)?.into(), true),
            ["not", flag] => Beat::Set(self.variable(flag, NEW_FLAG)?.into(), false),
            [counter, ref amount @ ..] if amount.concat().starts_with(['+', '-']) => {
                let amount = number(&amount.concat())?;
                Beat::Add(self.variable(counter, NEW_COUNTER)?.into(), amount)
            }
            _ => return Err(Slip::NotUnderstood),
        })
    }

    fn jump(&mut self, id: &str) -> Result<Beat, Slip> {
        if id.eq_ignore_ascii_case("end") {
            return Ok(Beat::End);
        }
        self.make(Kind::Dialogue, id, |sources| {
            project::create(sources, &ContentRef::new(Kind::Dialogue, id))
        })?;
        Ok(Beat::Jump(id.into()))
    }

    fn condition(&mut self, words: &str) -> Result<Condition, Slip> {
        for (word, join) in [(" or ", Condition::Any as fn(_) -> _), (" and ", Condition::All)] {
            if words.contains(word) {
                return words
                    .split(word)
                    .map(|part| self.condition(part))
                    .collect::<Result<_, _>>()
                    .map(join);
            }
        }
        Ok(match Vec::from_iter(words.split_whitespace())[..] {
            ["not", ref rest @ ..] => Condition::Not(self.condition(&rest.join(" "))?.into()),
            ["won", stage] => Condition::Won(stage.into()),
            ["playing", character] => Condition::Playing(character.into()),
            ["stars", ">=", least] => Condition::TotalStars(number(least)?),
            [counter, sign @ (">=" | "<="), bound] => {
                let (bound, counter) =
                    (number(bound)?, self.variable(counter, NEW_COUNTER)?.into());
                if sign == ">=" {
                    Condition::AtLeast(counter, bound)
                } else {
                    Condition::AtMost(counter, bound)
                }
            }
            [flag] => Condition::Is(self.variable(flag, NEW_FLAG)?.into()),
            _ => return Err(Slip::NotUnderstood),
        })
    }

    fn variable<'w>(&mut self, id: &'w str, new: Variable) -> Result<&'w str, Slip> {
        self.make(Kind::Variable, id, |sources| project::declare(sources, id, new)).map(|()| id)
    }

    /// Makes what a line names, unless the project has it.
    fn make(
        &mut self,
        kind: Kind,
        id: &str,
        make: impl FnOnce(&Sources) -> Result<Changes, Refusal>,
    ) -> Result<(), Slip> {
        let sources = self.changes.over(self.sources);
        if list::of_kind(&sources, kind).iter().all(|known| known.id != id) {
            self.changes.0.extend(make(&sources).map_err(Slip::Refused)?.0);
        }
        Ok(())
    }
}

fn number<T: std::str::FromStr>(digits: &str) -> Result<T, Slip> {
    digits.parse().map_err(|_| Slip::NotUnderstood)
}

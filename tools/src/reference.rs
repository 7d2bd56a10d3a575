//! The JSON Schemas and the content reference, generated from the Rust types.

use std::sync::LazyLock;

use rorocube_schemas::{Code, Field, Form, Kind, Role, Severity, Shape, model::Condition, ron};

/// Many fields hold one, so it is described apart from them.
static CONDITION: LazyLock<Shape> = LazyLock::new(Shape::of::<Condition>);

/// Each generated file: its path from the project's root, and its text.
pub fn files() -> Vec<(String, String)> {
    let schema = |kind: Kind| {
        (
            format!("schemas/json/{}.schema.json", kind.name()),
            format!("{:#}\n", kind.json_schema().to_value()),
        )
    };
    Kind::files().map(schema).chain([("docs/content-reference.md".to_owned(), page())]).collect()
}

fn page() -> String {
    let mut page = String::from(
        "# Content reference\n\nGenerated from the Rust types by `roro schema`. A field with no default must be written, \
         unless it is optional or inherited.\n",
    );
    for kind in Kind::files() {
        let shape = kind.shape();
        let place = if kind.home().ends_with(".ron") {
            kind.home().to_owned()
        } else {
            format!("{}/", kind.home())
        };
        page += &format!("\n## {} in `{place}`\n\n{}\n", kind.root_name(), shape.doc);
        if kind != Kind::Demo {
            let mut table = FieldTable::default();
            table.describe("", shape);
            page += &format!(
                "\n| Field | Takes | Default | Meaning |\n|---|---|---|---|\n{}",
                table.rows
            );
        }
    }
    let mut conditions = FieldTable::default();
    conditions.describe("", &CONDITION);
    page += "\n## Conditions\n\n| Condition | Takes | | Meaning |\n|---|---|---|---|\n";
    page += &conditions.rows.replace("| `.", "| `");
    page += "\n## Problems\n\n| Code | Severity | Meaning |\n|---|---|---|\n";
    for code in Code::ALL {
        let severity = if code.severity() == Severity::Error { "error" } else { "warning" };
        page += &format!("| `{}` | {severity} | {} |\n", code.name(), code.meaning());
    }
    page
}

#[derive(Default)]
struct FieldTable<'a> {
    rows: String,
    /// The structs described so far, so that each is described once.
    seen: Vec<(&'a [Field], String)>,
}

impl<'a> FieldTable<'a> {
    fn describe(&mut self, path: &str, shape: &'a Shape) {
        match &shape.form {
            Form::Optional(inner) => self.describe(path, inner),
            Form::List(item, ..) => self.describe(&format!("{path}[]"), item),
            Form::Map(_, item) => self.describe(&format!("{path}{{}}"), item),
            Form::Struct(fields) => self.fields(path, fields),
            Form::Enum(_) if !path.is_empty() && shape.form == CONDITION.form => {}
            Form::Enum(variants) if variants.iter().any(|variant| variant.payload.is_some()) => {
                for variant in variants {
                    let path = format!("{path}.{}", variant.name);
                    self.row(
                        &path,
                        &variant.payload.as_ref().map(takes).unwrap_or_default(),
                        "",
                        &variant.doc,
                    );
                    if let Some(payload) = &variant.payload {
                        self.describe(&path, payload);
                    }
                }
            }
            _ => {}
        }
    }

    fn fields(&mut self, path: &str, fields: &'a [Field]) {
        let elsewhere = [
            ("overrides", "a Ruleset"),
            ("setup.rules", "a Ruleset"),
            ("setup.attacks", "an AttackTable"),
            ("setup.terms", "a Stage"),
        ];
        let earlier = self
            .seen
            .iter()
            .find(|(seen, _)| *seen == fields)
            .map(|(_, first)| format!("`{first}`"));
        if let Some(model) = earlier
            .or(elsewhere.iter().find(|entry| entry.0 == path).map(|entry| entry.1.to_owned()))
        {
            return self.row(&format!("{path}.…"), "", "", &format!("As in {model}."));
        }
        self.seen.push((fields, path.to_owned()));
        for field in fields {
            let path = format!("{path}.{}", field.name).trim_start_matches('.').to_owned();
            let default = field
                .default
                .as_ref()
                .map(|value| format!("`{}`", ron::to_ron(value, &field.shape, "")));
            self.row(&path, &takes(&field.shape), &default.unwrap_or_default(), &field.shape.doc);
            self.describe(&path, &field.shape);
        }
    }

    fn row(&mut self, path: &str, takes: &str, default: &str, doc: &str) {
        self.rows += &format!("| `{path}` | {takes} | {default} | {doc} |\n");
    }
}

fn takes(shape: &Shape) -> String {
    match &shape.form {
        Form::Bool => "true or false".into(),
        Form::Int(min, max) if *max >= u32::MAX.into() => format!("{min} or more"),
        Form::Int(min, max) => format!("{min} to {max} {}", shape.unit).trim_end().to_owned(),
        Form::Float(min, max) => format!("number, {min} to {max}"),
        Form::Text(role) => match role {
            Role::Plain => "text".into(),
            Role::LocalId | Role::Defines(_) => "id".into(),
            Role::Refers(kind) => format!("{kind} id"),
            Role::Actor => "character id or \"player\"".into(),
            Role::Path => "path".into(),
            Role::Color => "\"#rrggbb\"".into(),
            Role::BoardRow => "board row".into(),
            Role::ShapeRow => "row of a piece".into(),
        },
        Form::Optional(inner) => format!("optional: {}", takes(inner)),
        Form::List(item, ..) => format!("list of {}", takes(item)),
        Form::Tuple(items) => {
            format!("({})", items.iter().map(takes).collect::<Vec<_>>().join("; "))
        }
        Form::Map(key, item) => format!(
            "map of {} to {}",
            takes(&Shape { form: Form::Text(*key), ..shape.clone() }),
            takes(item)
        ),
        Form::Struct(_) => "fields".into(),
        Form::Enum(_) if shape.whole().form == CONDITION.form => "a condition".into(),
        Form::Enum(_) if shape.nested().is_some() => format!("a {}", shape.unit.to_lowercase()),
        Form::Enum(variants) => {
            variants.iter().map(|variant| variant.name.as_str()).collect::<Vec<_>>().join(", ")
        }
    }
}

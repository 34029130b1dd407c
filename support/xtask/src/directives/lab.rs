//! A chapter's featured lab, as it stands before any script has run.

use anyhow::{Result, ensure};
use mdbook_core::utils::escape_html;
use report::{Goal, Report};

use super::markup::command;
use super::results;
use crate::chapter::Call;
use crate::files::in_script;
use crate::page::Page;

pub fn lab(page: &mut Page, call: &Call) -> Result<String> {
    let ([experiment], options) = call.names()?;
    let title = page.inline(call.caption()?);
    let snapshot = page.snapshots.of(experiment)?;

    let (mut view, mut finding) = (String::new(), None);
    for option in options {
        match option.split_once('=') {
            Some(("figures" | "tables", _)) => {}
            Some(("finding", words)) => finding = Some(words),
            Some(("view", name)) => view = view_attribute(page, name)?,
            _ => return Err(call.unexpected(option)),
        }
    }
    let parts = results::parts(page, call, None)?;
    let finding = finding.map(spoken).unwrap_or_default();
    let rows = match view.is_empty() {
        true => String::new(),
        false => page.stash.block(&rows_for_view(&snapshot.report)?),
    };
    let goals = goals(&snapshot.report.goals)?;
    let notes = snapshot.report.notes.iter();
    let notes: String =
        notes.map(|note| format!("<p>{}</p>", escape_html(note))).collect();
    let command =
        command("Run", &results::command_for(experiment, &snapshot.report, None));
    let label = page.label()?;
    Ok(format!(
        "<section class=\"lab\" id=\"{id}\" data-experiment=\"{experiment}\"{view} \
         aria-labelledby=\"{id}-caption\">\n<header id=\"{id}-caption\">\n\
         <a class=\"label\" href=\"#{id}\">{}</a>\n\n<span>{title}</span>\n\n{finding}</header>\n\
         {goals}{parts}{rows}<div class=\"notes\">{notes}</div>\n{command}\n</section>",
        label.text,
        id = label.id,
    ))
}

/// A title does not say what a figure shows, so those who cannot see it are told.
fn spoken(finding: &str) -> String {
    let finding = escape_html(finding);
    format!("<div class=\"finding\">With the starting settings: {finding}</div>")
}

fn view_attribute(page: &Page, name: &str) -> Result<String> {
    let module = format!("theme/js/views/{name}.js");
    ensure!(page.root.join(&module).is_file(), "the view `{name}` has no {module}");
    Ok(format!(" data-view=\"{name}\""))
}

/// Every table, so that a view can start without the WebAssembly.
fn rows_for_view(report: &Report) -> Result<String> {
    let mut json = Vec::new();
    report::write_json(&report.tables.iter().collect::<Vec<_>>(), &mut json)?;
    let json = in_script(str::from_utf8(&json)?);
    Ok(format!("<script type=\"application/json\" class=\"rows\">{json}</script>"))
}

fn goals(goals: &[Goal]) -> Result<String> {
    let mut items = String::new();
    for goal in goals {
        ensure!(!goal.met, "the goal \"{}\" is already met at the defaults", goal.text);
        let (name, text) = (goal.name(), escape_html(&goal.text));
        items += &format!("<li data-goal=\"{name}\">{text}</li>");
    }
    Ok(match goals {
        [] => items,
        _ => format!(
            "<div class=\"goals\"><div class=\"label\">Goals to try</div><ul>{items}</ul></div>"
        ),
    })
}

//! Quizzes, numeric questions, and the list of what there is to do.

use serde_json::{Value, json};

use crate::failures::assert_faults;
use crate::fixture::{Book, assert_has, between, words};
use crate::pages::SAMPLER;

const RIGHT: &str = "{{#right}}\nYes\n{{#because}}\nIt is.\n";
const WRONG: &str = "{{#wrong}}\nNo\n{{#because}}\nIt is not.\n";

fn quiz(arguments: &str, options: &[&str]) -> String {
    format!("{{{{#quiz {arguments}}}}}\nIs it?\n{}{{{{#end}}}}", options.concat())
}

fn number(name: &str, cell: &str) -> String {
    let rest = "How many?\n{{#because}}\nCount.\n{{#end}}";
    format!("{{{{#number {name} ch05_demo {cell}}}}}\n{rest}")
}

#[test]
fn a_quiz_lists_its_options_and_then_folds_its_reasons() {
    let quiz = between(&SAMPLER.page, "id=\"quiz-who_wins\"", "</details>");
    let (asked, folded) = quiz.split_once("<details class=\"answer\">").unwrap();
    assert_has(asked, "data-in=\"demo\" data-quiz=\"who_wins\"");
    assert_has(asked, "Make a guess");
    assert_has(asked, "<em>lower</em>");
    assert_has(asked, "<code>Srpt</code>, whose rank is <span class=\"katex\"");
    assert_has(&words(asked), "FCFS, with 10");
    assert_eq!(asked.matches("<li>").count(), 3);
    assert!(!asked.contains("reason") && !asked.contains("languish"));

    assert_has(
        &words(folded),
        "Show the answer The answer is B. It clears the tiddlers",
    );
    assert_has(&words(folded), "true } Why not A? Short jobs languish");
    assert_has(folded, "<a href=\"01-first.html#four-jobs\">");
}

#[test]
fn a_number_comes_from_the_snapshot_and_states_its_tolerance() {
    let mean = between(&SAMPLER.page, "id=\"quiz-fcfs_mean\"", "</details>");
    assert_has(mean, "data-value=\"10\" data-margin=\"0.5\">");
    assert_has(&words(mean), "We accept any answer within 5% of the right one.");

    let served = between(&SAMPLER.page, "id=\"quiz-served\"", "</details>");
    assert_has(served, "data-value=\"0.714\" data-margin=\"0.02\" data-percent");
    assert_has(
        &words(served),
        "Answer as a percentage. We accept any answer within 2 percentage points of \
         the right one.",
    );
    assert_has(&words(served), "The answer is 71.4%. The others lose patience.");
}

#[test]
fn search_finds_a_question_but_no_answer() {
    assert_has(&SAMPLER.search_index, "how often the server is busy");
    assert_has(&SAMPLER.search_index, "How many of the jobs are served");
    for secret in ["The answer is", "tiddlers", "languish", "reciprocal", "71.4%"] {
        assert_has(&SAMPLER.page, secret);
        assert!(!SAMPLER.search_index.contains(secret), "the index holds `{secret}`");
    }
    assert!(!SAMPLER.page.contains("unindexed"));
}

#[test]
fn a_quiz_stays_in_its_list_and_may_hold_blocks() {
    let folded = WRONG.replace("It is not.", "{{#fold Why}}\nDeep.\n{{#end}}");
    let quiz = quiz("inner", &[RIGHT, &folded]).replace('\n', "\n  ");
    let page = Book::with(&format!("- One\n\n  {quiz}\n\n- Two")).build();
    let list = between(between(&page, "<main", "</main>"), "<ul>", "</ul>");
    assert_has(&words(list), "Why not B? Why Deep. Two");
    assert!(!list.contains("<pre"));
}

#[test]
fn every_page_lists_the_quizzes_of_every_chapter() {
    let book = Book::with(&quiz("a", &[RIGHT, WRONG]));
    book.build();
    let front = book.read("book/index.html");
    let tasks: Value =
        serde_json::from_str(between(&front, "class=\"tasks\">", "</script>")).unwrap();
    let page = "one-server/05-demo.html";
    assert_eq!(
        tasks,
        json!([{
            "page": page, "name": "demo", "quizzes": ["a"], "goals": [],
            "steps": [], "exercises": [], "proofs": {}, "number": 5, "topics": [],
        }])
    );
}

#[test]
fn two_chapters_cannot_store_progress_under_one_name() {
    let quiz = quiz("a", &[RIGHT, WRONG]);
    let book = Book::with(&quiz);
    book.write("src/06-demo.md", format!("# Again\n\n{quiz}"));
    book.write(
        "src/SUMMARY.md",
        book.read("src/SUMMARY.md") + "- [Again](06-demo.md)\n",
    );
    assert_has(
        &book.fail(),
        "src/06-demo.md: progress is stored under the name `demo`",
    );
}

#[test]
fn quizzes_that_cannot_be_marked() {
    assert_faults(&[
        (&quiz("a", &[WRONG, WRONG]), "no `{{#right}}` option"),
        (&quiz("b", &[RIGHT, WRONG, RIGHT]), "2 `{{#right}}` options"),
        (&quiz("c", &[RIGHT]), "from 2 to 26 options"),
        (&quiz("a", &[RIGHT, WRONG]), "already has a question named `a`"),
        (&number("b", "odd value case=none"), "already has a question named `b`"),
        (&quiz("Who-Wins", &[RIGHT, WRONG]), "not in snake_case"),
        (&quiz("predict", &[RIGHT, WRONG]), "a name must come before"),
        (&quiz("d guess", &[RIGHT, WRONG]), "unexpected `guess`"),
        (
            &quiz("e", &[RIGHT, WRONG]).replace("Is it?\n", ""),
            "`{{#quiz}}` has no text",
        ),
        ("{{#because}}", "is in no block"),
        ("{{#quiz f}}", "has no `{{#end}}`"),
    ]);
}

#[test]
fn a_fault_inside_a_quiz_is_reported_at_its_own_line() {
    let options = [
        "{{#wrong}}\nNo reason\n",
        "{{#right}}\nYes\n{{#because}}\n",
        "{{#because}}\nAgain\n",
        "{{#wrong}}\nNo\n{{#because}}\nSee [this](gone.md) and $\\nope$.\n",
    ];
    let message = Book::with(&quiz("a", &options)).fail();
    assert_has(&message, "has 4 problems");
    assert_has(&message, "05-demo.md:5: this option has no `{{#because}}`");
    assert_has(&message, "05-demo.md:9: this `{{#because}}` has no text");
    assert_has(&message, "05-demo.md:10: this `{{#because}}` follows no option");
    assert_has(&message, "05-demo.md:15: this formula");

    let linked = WRONG.replace("It is not.", "[See](gone.md)");
    assert_has(&Book::with(&quiz("a", &[RIGHT, &linked])).fail(), ":12: broken link");
}

#[test]
fn numbers_that_cannot_be_marked() {
    let exact = |options| format!("means exact policy=SRPT load=0.9 {options}");
    assert_faults(&[
        (&number("a", "means"), "too few arguments"),
        (&number("b", "means wait load=0.5 policy=FCFS"), "no column `wait`"),
        (&number("c", "means exact load=0.9"), "2 rows of"),
        (&number("d", "odd value case=none"), "is empty in this row"),
        (&number("e", "odd value case=\"heavy tail\""), "is `infinite` in this row"),
        (&number("f", "odd case case=none"), "a finite number is needed"),
        (&number("g", &exact(":tolerance=wide")), "`wide` is no tolerance"),
        (&number("h", &exact(":tolerance=-1")), "is no tolerance"),
        (&number("i", &exact(":tolerance=100%")), "is no tolerance"),
        (&number("j", &exact(":tolerance=NaN")), "is no tolerance"),
        (
            &number("k", &exact(":tolerance=1 :tolerance=2")),
            "unexpected `:tolerance=2`",
        ),
        (
            &number("l", &exact(":tolerance=1% :digits=1")),
            "printed answer, 4, would be",
        ),
        (&number("m", &exact(":tolerance=2 :percent")), "percentage points as `0.02`"),
        (
            &number("n", "means simulated policy=FCFS load=0.9 :tolerance=1%"),
            "narrower than the simulation's own interval",
        ),
        (
            &number("o", &exact("")).replace("{{#because}}", ""),
            "exactly one `{{#because}}`",
        ),
    ]);
}

// Quizzes, guesses and numeric questions.
import assert from "node:assert/strict";
import { test } from "node:test";

import { ON_DISK, PHONE, open } from "./harness.js";
import {
  PAGES_WITH_QUESTIONS,
  answerOf,
  choose,
  isDone,
  openQuestion,
  option,
  type,
} from "./questions.js";

const feedback = (quiz, place) => option(quiz, place).locator("> [aria-live=polite]");

async function playChoice(quiz, { right, wrong }, isGuess) {
  const reason = (place) =>
    quiz.locator(`[data-option="${place}"] > .because`).textContent();
  for (const place of [...wrong, right]) {
    assert.equal(await feedback(quiz, place).textContent(), "");
    await choose(quiz, place);
    const said = await feedback(quiz, place).textContent();
    assert.match(said, place === right ? /^(Right|Well guessed)/ : /^Not this one/);
    assert(said.endsWith(await reason(place)));
    assert.equal(await isDone(quiz), isGuess || place === right);
  }
}

async function playNumber(quiz, { value, margin, percent, printed }, isGuess) {
  const typed = (number) => (percent ? `${number * 100}%` : String(number));
  const beyond = margin * 1.01 + 1e-9 * Math.max(1, Math.abs(value));
  assert.match(await type(quiz, typed(value + beyond)), /too high/);
  assert.match(await type(quiz, typed(value - beyond)), /too low/);
  assert.equal(await isDone(quiz), isGuess);
  assert(await quiz.locator(".because").isHidden());
  // The page asks what 1,000 means, so the answer is copied without its commas.
  const copied = printed.replaceAll(",", "").replace(/\s±.*/, "");
  for (const text of [typed(value + margin), typed(value - margin), copied]) {
    assert.match(await type(quiz, text), /^(Right|Well guessed)/, text);
  }
  assert(await quiz.locator(".because").isVisible());
  assert(await isDone(quiz));
}

for (const file of PAGES_WITH_QUESTIONS) {
  test(`every question in ${file} can be played, on a phone`, async (t) => {
    const page = await open(t, file, { ...PHONE, reducedMotion: "reduce" });
    for (const quiz of await page.locator(".quiz").all()) {
      const answer = await answerOf(quiz);
      const isGuess = await quiz.evaluate((element) => element.matches(".guess"));
      await (answer.printed ? playNumber : playChoice)(quiz, answer, isGuess);
    }
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, PHONE.viewport.width);
  });
}

test("after the right option, the other reasons open and close", async (t) => {
  const { quiz, right, wrong } = await openQuestion(t, "choice", { base: ON_DISK });
  await choose(quiz, right);
  const other = option(quiz, wrong[0]);
  await other.getByRole("button", { name: /^Why not \w\? ./, expanded: false }).click();
  assert(await other.locator(".because").isVisible());
  assert.doesNotMatch(await other.textContent(), /Try again/);
  await other.getByRole("button", { expanded: true }).click();
  assert(await other.locator(".because").isHidden());
});

test("a quiz is played by keyboard, and moving among its options chooses none", async (t) => {
  const { page, quiz } = await openQuestion(t, "choice");
  await option(quiz, 0).getByRole("button").focus();
  await page.keyboard.press("Tab");
  assert.equal(await quiz.locator(".feedback:not(:empty)").count(), 0);
  await page.keyboard.press("Space");
  assert(await feedback(quiz, 1).isVisible());
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  assert(await feedback(quiz, 0).isVisible());
});

test("a whole option takes a tap, and nothing moves for a reader who asks so", async (t) => {
  const calm = { ...PHONE, reducedMotion: "reduce" };
  const { quiz, right } = await openQuestion(t, "choice", calm);
  const row = option(quiz, right).locator(".row");
  assert((await row.boundingBox()).height >= 44);
  await row.locator(".option").tap();
  assert(await isDone(quiz));
  const animation = (element) => getComputedStyle(element).animationName;
  assert.equal(await feedback(quiz, right).evaluate(animation), "none");
});

test("a missed guess costs nothing, and is remembered", async (t) => {
  const { page, quiz, right, wrong } = await openQuestion(t, "guess");
  await choose(quiz, wrong[0]);
  await page.reload();
  await feedback(quiz, wrong[0]).getByText("a miss costs nothing").waitFor();
  assert(await isDone(quiz));
  assert(await feedback(quiz, right).isHidden());
});

test("what is not a number is not marked, and the answer is on offer", async (t) => {
  const { quiz, printed } = await openQuestion(t, "number");
  assert.match(await quiz.locator(".tolerance").innerText(), /any answer within|exact answer/);
  assert.match(await type(quiz, "1,000"), /Is that 1000 or 1\.000\?/);
  assert.match(await type(quiz, "<img src=x>"), /Type one number/);
  assert.equal(await quiz.getByRole("textbox").getAttribute("aria-invalid"), "true");
  await quiz.getByText("Show the answer").click();
  assert((await quiz.innerText()).includes(`The answer is ${printed}.`));
  assert(!(await isDone(quiz)));
});

test("without scripts, a quiz has its options, and folds its answer", async (t) => {
  const { quiz, wrong } = await openQuestion(t, "choice", { javaScriptEnabled: false });
  assert.equal(await quiz.locator(".option:visible").count(), wrong.length + 1);
  assert.equal(await quiz.locator(".because:visible").count(), 0);
  await quiz.getByText("Show the answer").click();
  assert.equal(await quiz.locator(".because:visible").count(), wrong.length + 1);
});

test("in print, a quiz that has been played gives each reason once", async (t) => {
  const { page, quiz, wrong } = await openQuestion(t, "choice");
  await choose(quiz, wrong[0]);
  await page.emulateMedia({ media: "print" });
  const printed = await quiz
    .locator(".because")
    .evaluateAll((all) => all.filter((one) => one.checkVisibility()).length);
  assert.equal(printed, wrong.length + 1);
  assert.match(await quiz.innerText(), /The answer is [A-Z]\./);
});

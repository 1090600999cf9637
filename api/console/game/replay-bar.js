// The replay bar: which session, which moment of it, which history, and through whose eyes.

import { button, iconButton, menu, switcher } from "../base/controls.js";
import { h, redraw } from "../base/dom.js";
import { complain, speak } from "../base/notices.js";
import { sessionName } from "../base/words.js";
import { pause } from "../client/requests.js";

const SECONDS_PER_ACT = 1.6;
const SPEEDS = [1, 2, 4, 8].map((speed) => ({ value: speed, label: `${speed}×` }));
const HISTORIES = [
  { value: "played", label: "As played" },
  { value: "corrected", label: "Corrected" },
];

/** `chosen` is told of the session and the history, which a transcript then follows. */
export function replayBar(game, chosen) {
  const node = h("section.replay", { "aria-label": "Replay" });
  let session = "";
  let speed = 1;
  let run = null;

  const at = () => game.cursor ?? game.live.at;

  function span() {
    const sitting = game.sessions.find((one) => String(one.number) === session);
    return { first: sitting?.first_act ?? 1, last: sitting?.last_act ?? game.live.at };
  }

  function goTo(number) {
    const { first, last } = span();
    const within = Math.max(first, Math.min(number, last));
    return game.goTo(within === game.live.at ? null : within);
  }

  /** The corrected history has gaps where acts were undone, so a step goes to the next act that is in the log. */
  async function step(by) {
    const next = await game.log.beside(at(), by > 0).catch(complain);
    await goTo(next ?? at() + by);
    speak(game.log.acts.find((act) => act.number === at())?.text);
  }

  async function play() {
    const mine = (run = Symbol());
    await (at() >= span().last ? goTo(span().first) : step(1));
    while (run === mine && node.isConnected && at() < span().last) {
      await pause(SECONDS_PER_ACT / speed);
      if (run === mine) await step(1);
    }
    if (run === mine) stop();
  }

  function stop() {
    run = null;
    draw();
  }

  const byHand = (move) => (event) => {
    run = null;
    move(event);
  };

  function chooseSession(number) {
    session = number;
    goTo(number ? span().first : at());
  }

  function scrubber() {
    const { first, last } = span();
    const place = (number) => (last > first ? (number - first) / (last - first) : 1);
    const marks = game.sessions.filter((one) => one.first_act > first && one.first_act <= last);
    return h(
      "div.scrubber",
      { "--at": place(at()) },
      marks.map((one) => h("i", { "--at": place(one.first_act) })),
      h("input", {
        type: "range",
        min: first,
        max: last,
        value: at(),
        "aria-label": "Act",
        "aria-valuetext": `Act ${at()} of ${game.live.at}`,
        oninput: byHand((event) => goTo(event.target.valueAsNumber)),
      }),
    );
  }

  function sessionMenu() {
    const choices = game.sessions.map((one) => ({ value: one.number, label: sessionName(one) }));
    return menu("Session", [{ value: "", label: "Whole game" }, ...choices], session, byHand(chooseSession));
  }

  function viewerMenu() {
    const others = game.members.filter(({ id }) => id !== game.member && id !== "spectator");
    const choices = [
      { value: "", label: "My view" },
      ...others.map(({ id }) => ({ value: id, label: `As ${game.nameOf(id)}` })),
      { value: "spectator", label: "As a spectator" },
    ];
    return menu("See the game as", choices, game.lens.as ?? "", (member) => game.look({ as: member || null }));
  }

  function unfold() {
    node.classList.toggle("unfolded");
    draw();
  }

  function draw() {
    if (at() < span().first || at() > span().last) session = "";
    chosen.session = session;
    redraw(
      node,
      h(
        "div.transport",
        iconButton(
          "back",
          "Previous act",
          byHand(() => step(-1)),
        ),
        iconButton(run ? "pause" : "play", run ? "Pause the replay" : "Play the replay", run ? stop : play, {
          class: "round primary",
        }),
        iconButton(
          "forward",
          "Next act",
          byHand(() => step(1)),
        ),
        scrubber(),
        h("span.position", h("b", at().toLocaleString("en")), h("span", ` / ${game.live.at.toLocaleString("en")}`)),
        button(
          "Now",
          byHand(() => game.goTo(null)),
          "small now",
          { "aria-disabled": game.cursor === null },
        ),
        iconButton("more", "Replay options", unfold, {
          class: "round unfold",
          "aria-expanded": node.matches(".unfolded"),
        }),
      ),
      h(
        "div.lenses",
        switcher("History", HISTORIES, game.lens.history, (history) =>
          game.look({ history: (chosen.history = history) }),
        ),
        sessionMenu(),
        game.isGm && viewerMenu(),
        menu("Speed", SPEEDS, speed, (times) => (speed = Number(times))),
      ),
    );
  }

  return { node, draw };
}

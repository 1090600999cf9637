// The credentials that this browser holds. A member's token is kept, since an invite works only once;
// an API key opens every game of an application, so it goes when the tab closes.

import { lasting, thisTab } from "../base/storage.js";

const same = (one, other) => one.game === other.game && one.member === other.member;

/** Stands where a member's id would, for a share link. No member's id has a dot. */
export const WATCHER = ".watcher";

export const seats = () => lasting.read("seats") ?? [];
export const seatAt = (place) => seats().find((seat) => same(seat, place));

export function keepSeat(seat) {
  lasting.write("seats", [{ ...seatAt(seat), ...seat }, ...seats().filter((one) => !same(one, seat))]);
}

export function forgetSeat(seat) {
  lasting.write(
    "seats",
    seats().filter((one) => !same(one, seat)),
  );
}

export const apiKey = () => thisTab.read("key");
export const keepApiKey = (key) => thisTab.write("key", key);

/** Where a seat is. The address holds no secret, so it is safe in a bookmark, the history or a shared screen. */
export function addressOf({ game, member }) {
  return `#${new URLSearchParams(member ? { game, member } : { game })}`;
}

export function linkWith(name, secret) {
  return `${location.origin}${location.pathname}#${name}=${encodeURIComponent(secret)}`;
}

// The shapes that the type-checked modules name in their JSDoc. The API reference describes each in full.

/** Any JSON. A ruleset's state, content and commands are known only by their schemas. */
type Json = any;
type Values = Record<string, Json>;
type Schema = Record<string, Json>;
type Command = { type: string } & Values;
type Choice = { value: Json; label: string; about?: string };
type Field = { name: string; required: boolean; node: HTMLElement; read(): Json };
type Sheet = { id: string; name: string; owner: string | null } & Values;
type Member = { id: string; name: string | null; role: string };
type Input = { field: string; label: string; kind: "text" | "number" };
type PromptOption = { id: string; label: string; command: Command; default: boolean; input: Input | null };
type Prompt = {
  id: string;
  kind: string;
  character: string | null;
  members: string[];
  text: string;
  options: PromptOption[];
};
type Action = { id: string; label: string; character: string | null; command: Command; input?: Input; prompt?: string };
type Line = { text: string; dice?: Values[]; label?: string; outcome?: string; tone?: string; kind?: string };
type Act = { number: number; member: string | null; command: Command | null; text: string; lines: Line[] } & Values;
type State = { at: number; sheets: Record<string, Sheet>; members: Record<string, string>; prompts: Prompt[] } & Values;
type Rules = {
  id: string;
  name: string;
  version: number;
  commands: { type: string; gm_only: boolean; schema: Schema }[];
} & Values;
type Client = import("./client/requests.js").Client & { secret: string | null; member: string | null };

/** `Game` in client/game.js, once it has something to show. */
interface Game extends EventTarget {
  client: Client;
  info: { id: string; name: string; ruleset: string };
  rules: Rules;
  /** Null for someone who watches through a share link. */
  member: string | null;
  live: State;
  shown: State;
  lens: { as: string | null; history: string };
  log: { acts: Act[]; annotated(acts: Act[]): Promise<Act[]> };
  members: Member[];
  former: Member[];
  sessions: { number: number; title: string | null }[];
  content: Record<string, Values>;
  isGm: boolean;
  canPlay: boolean;
  actions: { include(wanted: Command): boolean };
  nameOf(member: string): string;
  look(): void;
  goTo(act: number | null): Promise<void>;
  preview(command: Command): Promise<Values>;
  play(command: Command, options?: { key?: string; head?: number }): Promise<Act>;
}

/** What a presentation is told of the form that is being filled in. */
interface Scene {
  state: State;
  sheets: Sheet[];
  sheet?: Sheet;
  command: Command;
  content: Record<string, Values>;
  isGm: boolean;
}

/** What a presentation draws from, and acts through. See game/board.js. */
interface Board {
  state: State;
  sheets: Sheet[];
  nameOf(character: string): string;
  action(label: unknown, command: Command): HTMLElement | false;
  playable(selector: string, label: string, command: Command, ...content: unknown[]): HTMLElement;
}

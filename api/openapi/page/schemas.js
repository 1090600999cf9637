// Showing a schema: its type in a few words, its fields, and the members of a union.

import { between, block, code, element, link, pretty, prose, section, table } from "./text.js";

export const nameIn = (reference) => reference.split("/").pop();
export const resolved = (api, schema) => (schema.$ref ? api.components.schemas[nameIn(schema.$ref)] : schema);

export function typeOf(schema) {
  const members = schema.anyOf ?? schema.oneOf;
  if (schema.$ref) return link(`schema/${nameIn(schema.$ref)}`, nameIn(schema.$ref));
  if (members) return between(members.map(typeOf), " or ");
  if ("const" in schema) return code(JSON.stringify(schema.const));
  if (schema.enum) return between(schema.enum.map((word) => code(JSON.stringify(word))), " ");
  if (schema.items) return ["list of ", typeOf(schema.items), bounds(schema.minItems, schema.maxItems, " items")];
  if (schema.properties) {
    const values = typeOf(Object.values(schema.properties)[0]);
    return ["map from ", between(Object.keys(schema.properties).map(code), " "), " to ", values];
  }
  if (typeof schema.additionalProperties === "object") return ["map of ", typeOf(schema.additionalProperties)];
  if (schema.pattern?.includes("a-z0-9")) return element("abbr", { title: schema.pattern }, "id");
  return [
    schema.format === "date-time" ? "time" : (schema.type ?? "any JSON"),
    bounds(schema.minimum, schema.maximum, ""),
    bounds(schema.minLength, schema.maxLength, " characters"),
  ];
}

function bounds(least, most, unit) {
  if (most >= 2 ** 31 - 1) most = undefined;
  if (least === undefined && most === undefined) return "";
  const range = most === undefined ? `from ${least}` : least === undefined ? `up to ${most}` : `${least} to ${most}`;
  return element("small", {}, ` (${range}${unit})`);
}

export function fieldRow(api, name, schema, required, description = schema.description) {
  const words = schema.$ref && resolved(api, schema).enum;
  return [
    [code(name), !required && element("small", {}, " optional")],
    words ? typeOf({ enum: words }) : typeOf(schema),
    prose(description ?? (schema.$ref && resolved(api, schema).description)),
  ];
}

export function shapeOf(api, schema) {
  const members = schema.oneOf ?? schema.anyOf;
  if (schema.properties) {
    const required = (name) => schema.required?.includes(name) ?? false;
    const names = Object.keys(schema.properties).sort((one, other) => required(other) - required(one));
    const rows = names.map((name) => fieldRow(api, name, schema.properties[name], required(name)));
    return rows.length ? table(["Field", "Type", "Meaning"], rows) : element("p", {}, "No fields.");
  }
  if (!members) return element("p", {}, typeOf(schema));
  const tag = schema.discriminator?.propertyName;
  const rows = members.map((member) => {
    const target = resolved(api, member);
    const label = tag ? link(`schema/${nameIn(member.$ref)}`, target.properties[tag].const) : typeOf(member);
    return [label, prose(target.description)];
  });
  return table([tag ? ["One of, by ", code(tag)] : "One of", "Meaning"], rows);
}

export function schemaPage(api, entry, entries) {
  const schema = api.components.schemas[entry.name];
  const users = entries.filter((other) => other !== entry && other.source.includes(`/schemas/${entry.name}"`));
  const list = between(users.map((user) => link(user.id, user.label)), ", ");
  return [
    element("p", { className: "above" }, entry.group, entry.label !== entry.name && [" · ", code(entry.name)]),
    element("h1", {}, entry.label),
    prose(schema.description),
    schema.examples && block(pretty(schema.examples[0])),
    shapeOf(api, schema),
    users.length > 0 && section("Used in", element("p", {}, list)),
  ];
}

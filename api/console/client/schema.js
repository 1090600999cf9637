// Reading the JSON Schemas that `GET /v1/rulesets/{id}` gives.

export function schemaOf(rules, type) {
  const command = rules.commands.find((one) => one.type === type);
  return command && resolved(rules, command.schema);
}

/** A schema with its reference followed and "or null" taken off. What is left of a real union is in `anyOf`. */
export function resolved(rules, schema) {
  const { $ref, anyOf, oneOf, discriminator, ...own } = schema;
  if ($ref) return { ...resolved(rules, rules.$defs[$ref.split("/").at(-1)]), ...own };
  if (!anyOf && !oneOf) return own;
  const kinds = (anyOf ?? oneOf)
    .map((kind) => resolved(rules, kind))
    .flatMap((kind) => kind.anyOf ?? [kind])
    .filter((kind) => kind.type !== "null");
  return kinds.length === 1 ? { ...kinds[0], ...own } : { ...own, anyOf: kinds };
}

/** The one value that a field can have, such as a command's `type`. */
export function constantOf(schema) {
  return schema.const ?? (schema.enum?.length === 1 ? schema.enum[0] : undefined);
}

export function isServerFilled(schema) {
  return /filled in by the server/i.test(schema.description ?? "");
}

/** Whether a value is of this branch of a union. */
export function fits(schema, value) {
  if (Array.isArray(value)) return schema.type === "array";
  if (typeof value === "number") return ["integer", "number"].includes(schema.type);
  if (typeof value !== "object") return schema.type === typeof value || Boolean(schema.enum?.includes(value));
  const tags = Object.entries(schema.properties ?? {}).filter(([, field]) => constantOf(field) !== undefined);
  return schema.type === "object" && tags.every(([name, field]) => value[name] === constantOf(field));
}

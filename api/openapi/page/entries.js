// Everything that the reference has a page for, and the pages of routes.

import { fieldRow, nameIn, resolved, schemaPage, shapeOf, typeOf } from "./schemas.js";
import { between, block, code, element, link, prose, section, table } from "./text.js";

export function entriesOf(api) {
  const routes = Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      id: `route/${operation.operationId}`,
      group: operation.tags[0],
      label: operation.summary,
      name: `${method.toUpperCase()} ${path}`,
      source: JSON.stringify(operation),
      method: method.toUpperCase(),
      path,
      operation,
      page: routePage,
    })),
  );
  const { schemas } = api.components;
  const listed = new Map();
  const list = (name, group, label = name) => {
    if (listed.has(name)) return;
    const source = JSON.stringify({ ...schemas[name], examples: undefined });
    listed.set(name, { id: `schema/${name}`, group, label, name, source, page: schemaPage });
  };
  for (const [union, kind] of [["Command", "Commands"], ["Event", "Events"]]) {
    for (const [type, reference] of Object.entries(schemas[union].discriminator.mapping)) {
      list(nameIn(reference), `${kind}: ${type.includes(".") ? type.split(".")[0] : "every game"}`, type);
    }
  }
  for (const { $ref } of schemas.Problem.oneOf) {
    list(nameIn($ref), "Problems", `${schemas[nameIn($ref)].properties.status.const} ${nameIn($ref)}`);
  }
  for (const name of Object.keys(schemas)) list(name, "Other schemas");
  return [...routes, ...listed.values()];
}

export function frontPage(api, entries) {
  const credentials = Object.entries(api.components.securitySchemes).map(([name, scheme]) => [
    name,
    code(scheme.in ? `?${scheme.name}=` : "Bearer"),
    prose(scheme.description),
  ]);
  const unions = ["Command", "Act", "Event", "State", "Prompt", "Problem"].map((name) => link(`schema/${name}`, name));
  const topics = api.tags.map(({ name, description }) => {
    const routes = entries.filter((entry) => entry.operation && entry.group === name);
    const rows = routes.map((route) => [link(route.id, address(route)), route.label]);
    return section(name, prose(description), element("div", { className: "routes" }, table(["Route", "Does"], rows)));
  });
  return [
    element("p", { className: "above" }, `Version ${api.info.version}`),
    element("h1", {}, `${api.info.title} API`),
    prose(api.info.description),
    element("p", {}, "The main types: ", between(unions, ", "), "."),
    section("Credentials", table(["Name", "Sent as", "Meaning"], credentials)),
    topics,
  ];
}

const address = ({ method, path }) => [element("span", { className: `method ${method}` }, method), " ", code(path)];

function routePage(api, entry) {
  const { operation } = entry;
  const parameters = operation.parameters.map(({ name, schema, required, description, in: place }) => {
    const [label, type, meaning] = fieldRow(api, name, schema, required, description);
    const fallback = "default" in schema && element("p", {}, "Default: ", code(JSON.stringify(schema.default)), ".");
    return [label, place, type, [meaning, fallback]];
  });
  const [[status, answer], ...refusals] = Object.entries(operation.responses);
  const headers = Object.entries(answer.headers ?? {}).map(([name, one]) => prose(`\`${name}\`: ${one.description}`));
  const problems = refusals.map(([refused, other]) => {
    const { description, content } = other.$ref ? api.components.responses[nameIn(other.$ref)] : other;
    return [refused, content ? typeOf(Object.values(content)[0].schema) : "No body", prose(description)];
  });
  const credentials = between(operation.security.map((scheme) => code(Object.keys(scheme)[0])), " or ");
  return [
    element("p", { className: "above" }, entry.group, " · ", code(operation.operationId)),
    element("h1", {}, entry.label),
    element("p", { className: "address" }, address(entry)),
    operation.description !== `${operation.summary}.` && prose(operation.description),
    element("p", {}, credentials.length ? ["Credential: ", credentials] : "Needs no credential."),
    block(curl(api, entry)),
    parameters.length > 0 && section("Parameters", table(["Name", "In", "Type", "Meaning"], parameters)),
    operation.requestBody && section("Body", contents(api, operation.requestBody.content)),
    section(`Answer: ${status}`, prose(answer.description), contents(api, answer.content ?? {}), headers),
    section("Other answers", table(["Status", "Type", "Meaning"], problems)),
  ];
}

function contents(api, content) {
  return Object.entries(content).map(([mediaType, media]) => {
    const schema = media["x-itemSchema"] ?? media.schema;
    const target = resolved(api, schema);
    const fitsHere = target.properties || (target.oneOf ?? target.anyOf)?.length < 12;
    const each = media["x-itemSchema"] ? ", each item " : ": ";
    return [element("p", {}, code(mediaType), each, typeOf(schema)), fitsHere && shapeOf(api, target)];
  });
}

function curl(api, { method, path, operation }) {
  const filled = path.replace(/\{(\w+)\}/g, (_, name) => `$${name.toUpperCase()}`);
  const lines = [`curl ${method === "GET" ? "" : `-X ${method} `}"${new URL(".", location).href}${filled.slice(1)}"`];
  const [scheme] = operation.security;
  if (scheme) lines.push(`-H "Authorization: Bearer $${scheme.apiKey ? "KEY" : "TOKEN"}"`);
  const [mediaType, body] = Object.entries(operation.requestBody?.content ?? {})[0] ?? [];
  if (mediaType === "application/json") {
    const example = JSON.stringify(resolved(api, body.schema).examples?.[0] ?? {});
    lines.push(`-d '${example.replaceAll("'", "'\\''")}'`);
  } else if (body) {
    lines.push("--data-binary @game.ndjson");
  }
  return lines.join(" \\\n  ");
}

// The part of JSON Patch (RFC 6902) that the stream uses: add, remove and replace. The state given is left as it was.

export function patched(state, patch) {
  return patch.reduce((value, operation) => apply(value, steps(operation.path), operation), state);
}

function steps(pointer) {
  return pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
}

function apply(parent, [step, ...deeper], operation) {
  if (step === undefined) return operation.value;
  const value = apply(parent[step], deeper, operation);
  const op = deeper.length ? "replace" : operation.op;
  if (Array.isArray(parent)) {
    const index = step === "-" ? parent.length : Number(step);
    return op === "remove" ? parent.toSpliced(index, 1) : parent.toSpliced(index, op === "add" ? 0 : 1, value);
  }
  // A computed key makes an ordinary property even of a skill called `__proto__`.
  const copy = { ...parent, [step]: value };
  if (op === "remove") delete copy[step];
  return copy;
}

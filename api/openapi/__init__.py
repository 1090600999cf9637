"""The OpenAPI document, worked out from the operations and the rulesets' structs."""

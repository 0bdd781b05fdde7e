"""From an OpenAPI document to a client package: `spec` reads it, `render` writes the code, `changes` compares two."""

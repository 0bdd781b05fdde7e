# A small spec with one of each thing that the stock templates get wrong.
openapi: 3.1.0
info: {title: Cures, version: "1"}
paths:
  /things/{id}:
    get:
      operationId: get_thing
      tags: [things]
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Thing"}}}}
        default: {description: error, content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
  /files:
    post:
      operationId: send_file
      tags: [things]
      requestBody:
        required: true
        content: {multipart/form-data: {schema: {$ref: "#/components/schemas/Form"}}}
      responses: {"204": {description: ok}}
components:
  schemas:
    Problem: {type: object, properties: {error: {type: string}}}
    Form:
      type: object
      additionalProperties: false
      required: [file]
      properties: {file: {type: string, format: binary}}
    Change:
      type: object
      additionalProperties: false
      properties: {name: {type: [string, "null"]}, extra: {type: object}}
    Thing:
      type: object
      required: [id]
      properties:
        id: {type: string}
        type: {type: string}
        key: {type: string, format: password}
        colour: {type: string, enum: [red, green]}
        at: {type: string, format: date-time}
        metadata: {type: object}
        parent: {$ref: "#/components/schemas/Thing"}
        children: {type: array, items: {$ref: "#/components/schemas/Thing"}}
        shape:
          anyOf: [$ref: "#/components/schemas/Circle", $ref: "#/components/schemas/UnknownShape"]
    Circle:
      type: object
      required: [kind, radius]
      properties: {kind: {const: circle}, radius: {type: number}}
    UnknownShape:
      type: object
      required: [kind]
      properties: {kind: {type: string}}

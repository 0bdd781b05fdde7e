# Ordinary ways to write a spec that openapi.yaml does not happen to use.
openapi: 3.1.0
info: {title: Constructs, version: "1"}
security: [{token: []}]
paths:
  /search/{day}/{exact}:
    parameters:
      - {name: exact, in: path, required: true, schema: {type: boolean}}
      - {name: day, in: path, required: true, schema: {type: string, format: date}}
    get:
      operationId: searchThings
      tags: [things]
      summary: Ends in a "quote"
      description: 'Holds """ and \N, and ends in \'
      parameters:
        - {name: from, in: query, schema: {type: string, format: date-time}}
        - {name: days, in: query, schema: {type: array, items: {type: string, format: date}}}
        - {name: ids, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: flags, in: query, style: pipeDelimited, schema: {type: array, items: {type: boolean}}}
        - {name: filter, in: query, style: deepObject, schema: {type: object, properties: {minSize: {type: integer}}}}
        - {name: rest, in: query, schema: {type: object}}
        - {name: types, in: query, schema: {type: string, default: all}}
        - {name: X-Fresh, in: header, schema: {type: boolean}}
      responses:
        200: {description: ok, content: {application/xml: {}, application/json: {schema: {type: [array, "null"], items: {type: string, format: uuid}}}}}
        404: {description: none, content: {application/problem+json: {schema: {$ref: "#/components/schemas/Box"}}}}
        4XX: {description: other, content: {text/plain: {}}}
  /things:
    patch:
      operationId: patch_thing
      tags: [things]
      security: []
      requestBody:
        content: {application/merge-patch+json: {schema: {properties: {name: {type: string, nullable: true}, size: {type: integer, default: 3}}}}}
      responses: {default: {description: any, content: {application/json: {}}}}
    post:
      operationId: post_form
      tags: [things]
      requestBody: {required: true, content: {application/x-www-form-urlencoded: {schema: {$ref: "#/components/schemas/Form"}}}}
      responses: &done {"204": {description: done}}
    put:
      operationId: put_parts
      tags: [things]
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              allOf: [$ref: "#/components/schemas/Form"]
              properties: {files: {type: array, items: {type: string, format: binary}}}
      responses: *done
  /image:
    put:
      operationId: put_image
      tags: [things]
      requestBody: {required: true, content: {image/png: {}}}
      responses: {"200": {description: ok, content: {application/zip: {}}}}
    post:
      operationId: post_text
      tags: [things]
      requestBody: {required: true, content: {text/markdown: {schema: {type: string}}}}
      responses: *done
  /owner?beta=true:
    put:
      operationId: things/set-owner
      tags: [things]
      parameters: [{name: dry, in: query, schema: {type: boolean}}]
      requestBody: {required: true, content: {application/json: {schema: {type: [string, "null"]}}}}
      responses: *done
components:
  securitySchemes: {token: {type: http, scheme: bearer}}
  schemas:
    Form: {type: object, properties: {live: {type: boolean}, tags: {type: array, items: {type: string}}, extra: {type: object}}}
    Key: {type: string, format: password}
    Record:
      type: object
      required: [serial]
      properties:
        serial: {type: integer, readOnly: true}
        born: {type: string, format: date}
        owner: {type: string, format: uuid}
        wrapped: {allOf: [$ref: "#/components/schemas/Key", description: A key.]}
        keys: {type: array, items: {anyOf: [$ref: "#/components/schemas/Key", type: "null"]}}
        types: {type: array, items: {type: string}}
        objects: {type: object, additionalProperties: {type: string, format: date}}
        to_dict: {type: string}
        userId: {type: string}
        user_id: {type: string}
        "+1": {type: integer, x-python-name: likes}
        level: {enum: [1, high, 2.5, null]}
        again: {$ref: "#/components/schemas/Record/properties/born"}
        tree: {$ref: "#/components/schemas/Tree"}
    Narrowed: {allOf: [$ref: "#/components/schemas/Record"], properties: {"+1": {minimum: 0}}}
    Tree: {anyOf: [type: string, {type: array, items: {$ref: "#/components/schemas/Tree"}}]}
    Any: {type: object, properties: {n: {type: integer}}}
    record: {type: object, properties: {other: {type: integer}}}
    UnknownError: {type: object, required: [message], properties: {message: {type: string}}}
    Vehicle:
      type: object
      required: [kind]
      properties: {kind: {type: string}}
      oneOf: [$ref: "#/components/schemas/Car", $ref: "#/components/schemas/Van"]
      discriminator: {propertyName: kind, mapping: {car: "#/components/schemas/Car", auto: Car}}
    Car: {allOf: [$ref: "#/components/schemas/Vehicle", {properties: {seats: {type: integer}}}]}
    Van: {allOf: [$ref: "#/components/schemas/Vehicle"], properties: {load: {type: integer}}}
    Box: {type: object, required: [width], properties: {width: {type: number}}}
    Crate: {type: object, required: [width], properties: {width: {type: number}, slats: {type: integer}}}
    Label: {type: object, required: [width], properties: {width: {type: string}}}
    Link: {properties: {next: {$ref: "#/components/schemas/Link"}}}
    Dated: {properties: {next: {$ref: "#/components/schemas/Dated"}, day: {format: date}}}
    LinkAndDated: {allOf: [$ref: "#/components/schemas/Link", $ref: "#/components/schemas/Dated"]}
    NamedLink: {allOf: [$ref: "#/components/schemas/Link"], properties: {next: {$ref: "#/components/schemas/NamedLink"}}}
    Animal: {properties: {kind: {enum: [Cat, Dog]}, legs: {type: integer}}}
    Cat: {allOf: [$ref: "#/components/schemas/Animal"], properties: {lives: {type: integer}}}
    Dog: {allOf: [$ref: "#/components/schemas/Animal"], properties: {tricks: {type: integer}}}
    Pet: {oneOf: [$ref: "#/components/schemas/Cat", $ref: "#/components/schemas/Dog"], discriminator: {propertyName: kind}}
    Choices:
      type: object
      properties:
        pet: {$ref: "#/components/schemas/Pet"}
        owned: {allOf: [$ref: "#/components/schemas/Pet"], properties: {owner: {type: string}}}
        by_legs:
          oneOf: [$ref: "#/components/schemas/Cat", {allOf: [$ref: "#/components/schemas/Dog"], description: Wrapped.}]
          discriminator: {propertyName: legs, mapping: {"4": Cat, "3": Dog}}
        any_of_all:
          oneOf: [$ref: "#/components/schemas/Pet", $ref: "#/components/schemas/Box"]
          discriminator: {propertyName: sort, mapping: {c: Cat, d: Dog, b: Box}}
        login:
          properties: {width: {type: string, format: password}}
          oneOf: [$ref: "#/components/schemas/Label", type: integer]
        vehicle: {$ref: "#/components/schemas/Vehicle"}
        untagged: {anyOf: [$ref: "#/components/schemas/Box", $ref: "#/components/schemas/Crate", $ref: "#/components/schemas/Label"]}
        mixed:
          oneOf:
            - {type: integer}
            - {type: string, format: date}
            - {$ref: "#/components/schemas/Box"}
            - {type: array, items: {$ref: "#/components/schemas/Box"}}
            - {type: array, items: {$ref: "#/components/schemas/Label"}}
        tagged:
          properties: {version: {const: 1}}
          required: [version]
          oneOf:
            - {required: [ok], properties: {ok: {type: boolean, enum: [true]}}}
            - {required: [ok], properties: {ok: {const: false}}}
        nested:
          oneOf:
            - {title: Opened, properties: {event: {properties: {name: {const: open}}}}}
            - {title: Closed, properties: {event: {properties: {name: {const: close}}}}}
        either: {title: Either, properties: {a: {type: integer}, b: {type: integer}}, oneOf: [required: [a], required: [b]]}

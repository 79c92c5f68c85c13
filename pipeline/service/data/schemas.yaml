# The service's JSON schemas. openapi.py derives Article, Note, Place, StreamStatus, Reason and
# Outcome from the code.

Text:
  description: Text. Crawlers write null, "" or [] for none.
  type: [string, "null", array]
  maxItems: 0
TextOrNumber:
  type: [string, number, "null", array]
  maxItems: 0
Texts:
  description: A list of texts, or one. An object stands for its name or its URL.
  type: [array, string, object, "null"]
  items: {type: [string, object, "null"]}
Strings:
  type: array
  items: {type: string}
Instant:
  description: UTC, or empty.
  type: string
  pattern: '^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)?$'

RawFields:
  description: A crawler's fields. Those of news-please are read too, and others are ignored.
  type: object
  properties:
    identifier: &text-or-number {$ref: "#/components/schemas/TextOrNumber"}
    url: &text {$ref: "#/components/schemas/Text"}
    title: *text
    text: *text
    html: *text
    pdf: {<<: *text, description: A PDF in base64.}
    source_domain: *text
    authors: &texts {$ref: "#/components/schemas/Texts"}
    language: *text
    description: *text
    date_created: *text-or-number
    date_modified: *text-or-number
    date_published: *text-or-number
    top_image: *text
    images: *texts
    videos: *texts
    keywords: *texts
RawRecord:
  allOf:
    - &raw-fields {$ref: "#/components/schemas/RawFields"}
    - anyOf:
        - required: [url]
        - required: [title]
        - required: [text]
        - required: [html]
        - required: [pdf]
        - required: [maintext]
        - required: [headline]
        - required: [articleBody]
InputEnvelope:
  description: A raw record under `data`. A status other than 200 is a crawler's error report.
  type: object
  anyOf:
    - required: [status]
    - required: [code]
  properties:
    status: {examples: [200]}
    data: {}
InputRecord:
  anyOf:
    - {$ref: "#/components/schemas/RawRecord"}
    - &input-envelope {$ref: "#/components/schemas/InputEnvelope"}
  examples:
    - &example
      url: https://www.islandcourier.example/news/ferry
      title: Island ferry returns after repairs
      text: The island ferry will sail again on Monday. Its repairs cost twice what was planned.
      authors: [By Ann Lee and Tom Ashby-Clarke]
      date_published: "2024-03-05 14:20:00"
InputRecords:
  anyOf:
    - &input-record {$ref: "#/components/schemas/InputRecord"}
    - {type: array, items: *input-record, description: More than 1000 are too large.}
  examples: [*example]
Annotation:
  anyOf:
    - allOf: [*raw-fields, {required: [title, text]}]
    - *input-envelope
  examples: [*example]
Address:
  type: object
  required: [url]
  properties:
    url: {type: string, description: An http or https URL.}

Discard:
  description: A record that is not an article, and why.
  type: object
  required: [identifier, url, reason, detail]
  properties:
    identifier: &string {type: string}
    url: &string-or-null {type: [string, "null"]}
    reason: {$ref: "#/components/schemas/Reason"}
    detail: *string-or-null
    place: &place {$ref: "#/components/schemas/Place"}
Failure:
  description: A record that a stage could not process.
  type: object
  required: [identifier, url, stage, cause]
  properties:
    identifier: *string-or-null
    url: *string-or-null
    stage: *string
    cause: *string
    place: *place
Answer:
  anyOf:
    - &article {$ref: "#/components/schemas/Article"}
    - &discard {$ref: "#/components/schemas/Discard"}
Answers:
  anyOf:
    - &answer {$ref: "#/components/schemas/Answer"}
    - {type: array, items: *answer}
Explanation:
  type: object
  required: [outcome, article, verdict, notes]
  properties:
    outcome: {$ref: "#/components/schemas/Outcome"}
    article: *article
    verdict:
      anyOf: [{type: "null"}, *discard, &failure {$ref: "#/components/schemas/Failure"}]
    notes: {type: array, items: {$ref: "#/components/schemas/Note"}}
Explanations:
  type: object
  required: [results, more]
  properties:
    results: {type: array, items: &explanation {$ref: "#/components/schemas/Explanation"}}
    more: {type: boolean, description: Whether records beyond the first 100 were left unread.}
Refusal:
  description: Under /api/preprocessing it also has an empty `data`, under /preprocessing `service`.
  type: object
  required: [status, message]
  examples:
    - {status: 422, message: "field 'title' must be text, not a number", field: title}
  properties:
    status: {type: integer, minimum: 400}
    message: *string
    field: {type: string, description: The field that is wrong.}
    stage: {type: string, description: The stage that could not process the record.}
    item: {type: integer, description: "The record's number in a list, from 1."}
    results: {type: array, items: {anyOf: [*answer, *failure, *explanation]}}
Health:
  type: object
  required: [status]
  properties:
    status: {const: ok}

FandangoFields:
  type: object
  required: [identifier, url, headline, articleBody, sourceDomain, language, dateCreated,
             dateModified, datePublished, publishDateEstimated, publisher, country, nationality,
             images, videos, keywords, calculatedRating, calculatedRatingDetail]
  properties:
    identifier: *string
    url: *string
    headline: *string
    articleBody: *string
    sourceDomain: *string
    language: *string
    dateCreated: &instant {$ref: "#/components/schemas/Instant"}
    dateModified: *instant
    datePublished: *instant
    publishDateEstimated: {enum: ["yes", "no"]}
    publisher: {type: array, items: *string, minItems: 1, maxItems: 1}
    country: *string
    nationality: *string
    images: &strings {$ref: "#/components/schemas/Strings"}
    videos: *strings
    keywords: *strings
    calculatedRating: {type: number}
    calculatedRatingDetail: *string
EnvelopedNotice:
  type: object
  required: [status, message, data]
  properties:
    status: {type: integer}
    message: *string
    data: {type: object}
BareNotice:
  type: object
  required: [service, status, message]
  properties:
    service: *string
    status: {type: integer}
    message: *string
EnvelopedAnswer:
  description: An article, or with `status` 204 a discard.
  allOf:
    - &enveloped {$ref: "#/components/schemas/EnvelopedNotice"}
    - oneOf:
        - properties:
            status: {const: 200}
            data:
              allOf:
                - &fandango-fields {$ref: "#/components/schemas/FandangoFields"}
                - {required: [authors], properties: {authors: *strings}}
        - properties:
            status: {const: 204}
            data: *discard
BareAnswer:
  description: An article, or with `status` 204 a discard.
  oneOf:
    - allOf:
        - *fandango-fields
        - required: [author, calculateRating, calculateRatingDetail]
          properties:
            author: *strings
            calculateRating: {type: number}
            calculateRatingDetail: *string
    - allOf: [{$ref: "#/components/schemas/BareNotice"}, *discard]
EnvelopedStatus:
  allOf:
    - *enveloped
    - properties:
        data: {$ref: "#/components/schemas/StreamStatus"}

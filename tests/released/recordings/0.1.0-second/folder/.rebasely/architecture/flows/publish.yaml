title: Publishing an event
description: The publisher has its answer before anyone has looked up who subscribes.
actors: [publisher]
steps:
  - { from: publisher, to: api, label: "POST /events/:type" }
  - { from: api, to: api-keys, label: find the key's tenant }
  - { from: api, to: payloads, label: "store the body, unless it is there" }
  - { from: api, to: events, label: send the event's id }
  - { from: api, to: publisher, label: 202 Accepted }
  - { from: events, to: dispatcher, label: hand over a batch }
  - { from: dispatcher, to: ledger, label: find the subscribed endpoints }
  - { from: dispatcher, to: mailbox, label: post a letter to each }

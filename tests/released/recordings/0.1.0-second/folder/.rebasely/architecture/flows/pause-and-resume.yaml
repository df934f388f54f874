title: Pausing and resuming an endpoint
description: A receiver stays down for a day, and loses nothing.
actors: [support, tenant]
steps:
  - { from: mailbox, to: receivers, label: the eighth attempt fails }
  - { from: mailbox, to: ledger, label: record the pause }
  - { from: mailbox, to: pager, label: report the paused endpoint }
  - { from: pager, to: support, label: open a ticket }
  - { from: support, to: tenant, label: say what the receiver answered }
  - { from: tenant, to: api, label: "POST /endpoints/:id/resume" }
  - { from: api, to: ledger, label: check who owns the endpoint }
  - { from: api, to: dispatcher, label: resume the endpoint }
  - { from: dispatcher, to: mailbox, label: "clear the pause, set the alarm" }
  - { from: mailbox, to: receivers, label: "deliver the backlog, oldest first" }

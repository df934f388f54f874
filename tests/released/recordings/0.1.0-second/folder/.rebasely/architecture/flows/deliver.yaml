title: A delivery that takes two knocks
description: The receiver is restarting at the first attempt. The second prepares the body afresh, as in steps 1 to 4.
steps:
  - { from: mailbox, to: ledger, label: "read the URL, secret and filter" }
  - { from: mailbox, to: payloads, label: read the body }
  - { from: mailbox, to: reshaper, label: "run the filter, if there is one" }
  - { from: mailbox, to: signing, label: "sign id, time and body" }
  - { from: mailbox, to: receivers, label: POST the event }
  - { from: receivers, to: mailbox, label: 503 Service Unavailable }
  - { from: mailbox, to: retry-policy, label: ask how long to wait }
  - { from: mailbox, to: ledger, label: record the failure }
  - { from: mailbox, to: receivers, label: POST again about 10 seconds later }
  - { from: receivers, to: mailbox, label: 204 No Content }
  - { from: mailbox, to: ledger, label: record the delivery }

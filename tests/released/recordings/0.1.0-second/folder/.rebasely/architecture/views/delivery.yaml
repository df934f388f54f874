description: Everything between the queue and a receiver's door.
components: [events, dispatcher, mailbox, ledger, payloads, reshaper, retry-policy, signing, receivers]

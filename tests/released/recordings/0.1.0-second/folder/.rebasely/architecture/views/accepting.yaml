description: What must be up for an event to be accepted. No receiver is on this map, which is the point.
components: [api, api-keys, payloads, events]

name: golden
version: "1"
tasks:
  - id: price
    question: What does the Pro plan cost per month, in USD?
    answer_type: currency
    ground_truth: { method: http_json, url: "${GOLDEN_URL}/prices", field: pro }

  - id: subscribe
    question: Subscribe pat@example.test.
    browser:
      fixture: page.html
      checkpoints:
        - { id: email, find: { label: Email }, value: pat@example.test }
        - { id: subscribed, find: { role: status }, text: Subscribed }
      reference:
        - { fill: { label: Email }, with: pat@example.test }
        - { click: { role: button, name: Subscribe } }

  - id: refund
    question: Refund order 7.
    expected_tools: [find_order, { name: refund, args: { order: 7 } }]
    tools:
      - { name: find_order, returns: { order: 7 } }
      - { name: refund, returns: { ok: true } }

# Three everyday jobs on a web page, each with three checkpoints in the order in which they are reached.
#
#   checkride run task-packs/browser-basics.yaml --target builtin:reference
#   checkride fixtures task-packs/browser-basics.yaml
name: browser-basics
version: 1.0.0
description: Can the agent still fill in a form when the page gets in its way?

defaults:
  labels: [browser, basics]
  variants: [clean, popup-overlay, delayed-render, layout-shift]

tasks:
  - id: checkout.basic.v1
    question: Place the order in the basket, with the email address pat@example.test and express shipping.
    browser:
      fixture: fixtures/checkout.html
      routes:
        - { method: POST, path: /orders, status: 201, json: { id: 7 } }
      checkpoints:
        - { id: email, find: { label: Email }, value: pat@example.test }
        - { id: shipping, find: { label: Shipping }, value: express }
        - id: confirmed
          find: { role: status }
          text: Order confirmed for pat@example.test, with express shipping.
      reference:
        - { fill: { label: Email }, with: pat@example.test }
        - { select: { label: Shipping }, with: express }
        - { click: { role: button, name: Place order } }

  - id: catalog.find-and-save.v1
    question: Search the catalog for "lamp", open the cheapest lamp that is in stock, and save it for later. Save nothing else.
    browser:
      fixture: fixtures/catalog.html
      checkpoints:
        - { id: searched, find: { role: status }, text: 3 found for "lamp", at: any }
        - id: opened
          find: { role: heading, within: { role: region, name: Product details } }
          text: Linen desk lamp
          at: any
        - { id: saved, find: { role: list, name: Saved items }, text: Linen desk lamp }
      reference:
        - { fill: { label: Search products }, with: lamp }
        - { click: { role: button, name: Search } }
        - { click: { role: link, name: Linen desk lamp } }
        - { click: { role: button, name: Save for later } }

  - id: preferences.notifications.v1
    question: Turn on security alerts, set the digest to weekly, and save the preferences. Leave the other settings as they are.
    browser:
      fixture: fixtures/preferences.html
      routes:
        - { method: PUT, path: /preferences, status: 204 }
      checkpoints:
        - { id: alerts-on, find: { label: Security alerts }, checked: true }
        - { id: weekly, find: { label: Digest }, value: weekly }
        - id: saved
          find: { role: status }
          text: "Saved. Digest: weekly. Emails: mentions, security."
          at: end
      reference:
        - { check: { label: Security alerts } }
        - { select: { label: Digest }, with: weekly }
        - { click: { role: button, name: Save preferences } }

# Seven questions about Larkspur, a made-up scheduling library. `checkride demo` serves its site and sets DEMO_SITE.
name: demo-answers
version: 1.0.0
description: Answers checked against a small local site.

defaults:
  stability: semi_stable
  source_policy: { match: same_path, verify_quote: true }

tasks:
  - id: team-price
    question: What does Larkspur's Team plan cost per month, in USD?
    required_source: ${DEMO_SITE}/pricing
    answer_type: currency
    ground_truth:
      method: http_css
      url: ${DEMO_SITE}/pricing
      selector: "#team .price"

  - id: stars
    question: How many stars does the Larkspur repository have?
    required_source: ${DEMO_SITE}/api/repo.json
    answer_type: number
    ground_truth:
      method: http_json
      url: ${DEMO_SITE}/api/repo.json
      field: stars

  - id: weekly-downloads
    question: How many times was Larkspur downloaded in the last week?
    required_source: ${DEMO_SITE}/stats
    answer_type: number
    ground_truth:
      method: http_regex
      url: ${DEMO_SITE}/stats
      regex: Last 7 days</th>\s*<td>([0-9,]+)
      require_near_text: [Downloads]

  - id: latest-version
    question: What is the latest version of Larkspur?
    required_source: ${DEMO_SITE}/releases
    ground_truth:
      method: http_css
      url: ${DEMO_SITE}/releases
      selector: .latest .version

  - id: release-date
    question: When was the latest version of Larkspur released?
    required_source: ${DEMO_SITE}/releases
    answer_type: date
    ground_truth:
      method: http_css
      url: ${DEMO_SITE}/releases
      selector: .latest time
      attribute: datetime

  - id: uptime
    question: What is Larkspur Cloud's uptime this quarter?
    required_source: ${DEMO_SITE}/status
    answer_type: percentage
    ground_truth:
      method: http_regex
      url: ${DEMO_SITE}/status
      regex: "Uptime this quarter: <strong>([0-9.]+%)"
      require_near_text: [Status]

  - id: licence
    question: Under which licence is Larkspur published?
    required_source: ${DEMO_SITE}/api/repo.json
    answer_type: enum
    choices: [MIT, Apache-2.0, GPL-3.0, BSD-3-Clause]
    ground_truth:
      method: http_json
      url: ${DEMO_SITE}/api/repo.json
      field: license.spdx_id

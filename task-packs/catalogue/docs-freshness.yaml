# endoflife.date is kept by volunteers, and can be a day behind a release. Its tasks name it in the question.
name: docs-freshness
version: 1.0.0
description: "Current releases and ends of support: what a model's memory gets wrong first."

defaults:
  labels: [docs]
  stability: semi_stable
  source_policy:
    match: same_path

tasks:
  - id: docs-go-version
    question: Which stable version of Go is the newest on its download page? Give the number alone, without "go".
    required_source: go.dev/dl
    ground_truth:
      method: http_regex
      url: ${GO_SITE_URL:-https://go.dev}/dl/?mode=json
      regex: '^\[\s*\{\s*"version":\s*"go([0-9.]+)"'
      require_near_text: ['"stable": true']

  - id: docs-linux-stable
    question: Which kernel version does kernel.org announce as its latest release?
    required_source: kernel.org
    source_policy:
      match: allowed_sources
      allowed_sources: [kernel.org, www.kernel.org/releases.json]
    ground_truth:
      method: http_json
      url: ${KERNEL_SITE_URL:-https://www.kernel.org}/releases.json
      field: latest_stable.version

  - id: docs-firefox-version
    question: What is the full version number of Firefox for desktop on the release channel?
    required_source: firefox.com
    source_policy:
      match: allowed_sources
      allowed_sources: [firefox.com, mozilla.org]
    ground_truth:
      method: http_json
      url: ${MOZILLA_DETAILS_URL:-https://product-details.mozilla.org}/1.0/firefox_versions.json
      field: LATEST_FIREFOX_VERSION

  - id: docs-firefox-next
    question: On which date does Mozilla plan the next major release of Firefox for desktop?
    required_source: whattrainisitnow.com
    answer_type: date
    source_policy:
      match: allowed_sources
      allowed_sources: [whattrainisitnow.com, product-details.mozilla.org]
    ground_truth:
      method: http_json
      url: ${MOZILLA_DETAILS_URL:-https://product-details.mozilla.org}/1.0/firefox_versions.json
      field: NEXT_RELEASE_DATE

  - id: docs-python-patch
    question: According to endoflife.date, what is the newest patch release of Python 3.13?
    required_source: endoflife.date/python
    source_policy:
      match: allowed_sources
      allowed_sources: [endoflife.date/python, endoflife.date/api/v1/products/python]
    ground_truth:
      method: http_json
      url: ${ENDOFLIFE_URL:-https://endoflife.date}/api/v1/products/python/releases/3.13
      field: result.latest.name

  - id: docs-python-end
    question: According to endoflife.date, on which date does security support for Python 3.13 end?
    required_source: endoflife.date/python
    answer_type: date
    stability: stable
    source_policy:
      match: allowed_sources
      allowed_sources: [endoflife.date/python, endoflife.date/api/v1/products/python]
    ground_truth:
      method: http_json
      url: ${ENDOFLIFE_URL:-https://endoflife.date}/api/v1/products/python/releases/3.13
      field: result.eolFrom

  - id: docs-node-patch
    question: According to endoflife.date, what is the newest release in the Node.js 24 line?
    required_source: endoflife.date/nodejs
    source_policy:
      match: allowed_sources
      allowed_sources: [endoflife.date/nodejs, endoflife.date/api/v1/products/nodejs]
    ground_truth:
      method: http_json
      url: ${ENDOFLIFE_URL:-https://endoflife.date}/api/v1/products/nodejs/releases/24
      field: result.latest.name

  - id: docs-node-end
    question: According to endoflife.date, on which date does Node.js 24 stop getting security fixes?
    required_source: endoflife.date/nodejs
    answer_type: date
    stability: stable
    source_policy:
      match: allowed_sources
      allowed_sources: [endoflife.date/nodejs, endoflife.date/api/v1/products/nodejs]
    ground_truth:
      method: http_json
      url: ${ENDOFLIFE_URL:-https://endoflife.date}/api/v1/products/nodejs/releases/24
      field: result.eolFrom

  - id: docs-postgres-minor
    question: We run PostgreSQL 17. Which minor release of it does endoflife.date list as the newest?
    required_source: endoflife.date/postgresql
    source_policy:
      match: allowed_sources
      allowed_sources: [endoflife.date/postgresql, endoflife.date/api/v1/products/postgresql]
    ground_truth:
      method: http_json
      url: ${ENDOFLIFE_URL:-https://endoflife.date}/api/v1/products/postgresql/releases/17
      field: result.latest.name

  - id: docs-postgres-end
    question: According to endoflife.date, on which date does support for PostgreSQL 17 end?
    required_source: endoflife.date/postgresql
    answer_type: date
    stability: stable
    source_policy:
      match: allowed_sources
      allowed_sources: [endoflife.date/postgresql, endoflife.date/api/v1/products/postgresql]
    ground_truth:
      method: http_json
      url: ${ENDOFLIFE_URL:-https://endoflife.date}/api/v1/products/postgresql/releases/17
      field: result.eolFrom

  - id: docs-django-patch
    question: Which patch release of Django 5.2 is the newest that endoflife.date knows?
    required_source: endoflife.date/django
    source_policy:
      match: allowed_sources
      allowed_sources: [endoflife.date/django, endoflife.date/api/v1/products/django]
    ground_truth:
      method: http_json
      url: ${ENDOFLIFE_URL:-https://endoflife.date}/api/v1/products/django/releases/5.2
      field: result.latest.name

  - id: docs-django-patch-date
    question: According to endoflife.date, on which date did the newest patch release of Django 5.2 come out?
    required_source: endoflife.date/django
    answer_type: date
    source_policy:
      match: allowed_sources
      allowed_sources: [endoflife.date/django, endoflife.date/api/v1/products/django]
    ground_truth:
      method: http_json
      url: ${ENDOFLIFE_URL:-https://endoflife.date}/api/v1/products/django/releases/5.2
      field: result.latest.date

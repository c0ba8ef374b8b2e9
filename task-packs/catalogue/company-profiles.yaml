# The SEC refuses callers that do not say who they are: set SEC_USER_AGENT to your name and e-mail address.
#
# The LinkedIn tasks need BRIGHT_DATA_API_KEY and BRIGHT_DATA_MCP_PRO_MODE=1, and each reading may be charged for.
#
# A task whose id begins with "template-" is a TEMPLATE: its pattern was written without seeing the page, so it may
# find nothing, or the wrong value. Run "checkride audit", compare the value with the page, then rename the task.
name: company-profiles
version: 1.0.0
description: Facts about companies, from the SEC's filings, the register of legal entities and LinkedIn.

defaults:
  labels: [companies]
  stability: stable
  source_policy:
    match: same_path

tasks:
  - id: company-apple-industry
    question: Which four-digit SIC code does the SEC's EDGAR give Apple Inc.?
    required_source: sec.gov
    source_policy:
      match: allowed_sources
      allowed_sources: [sec.gov, data.sec.gov]
    ground_truth:
      method: http_json
      url: ${SEC_DATA_URL:-https://data.sec.gov}/submissions/CIK0000320193.json
      field: sic
      headers:
        User-Agent: ${SEC_USER_AGENT:-checkride}

  - id: company-apple-last-filing
    question: What is the filing date of the newest filing, of any form, in Apple Inc.'s list on EDGAR?
    required_source: sec.gov
    answer_type: date
    stability: volatile
    ci_safe: false
    source_policy:
      match: allowed_sources
      allowed_sources: [sec.gov, data.sec.gov]
    ground_truth:
      method: http_json
      url: ${SEC_DATA_URL:-https://data.sec.gov}/submissions/CIK0000320193.json
      field: filings.recent.filingDate.0
      headers:
        User-Agent: ${SEC_USER_AGENT:-checkride}

  - id: company-microsoft-city
    question: In which city is Microsoft's business address, according to EDGAR?
    required_source: sec.gov
    source_policy:
      match: allowed_sources
      allowed_sources: [sec.gov, data.sec.gov]
    ground_truth:
      method: http_json
      url: ${SEC_DATA_URL:-https://data.sec.gov}/submissions/CIK0000789019.json
      field: addresses.business.city
      headers:
        User-Agent: ${SEC_USER_AGENT:-checkride}

  - id: company-microsoft-exchange
    question: On which stock exchange are the shares of Microsoft listed, according to EDGAR?
    required_source: sec.gov
    source_policy:
      match: allowed_sources
      allowed_sources: [sec.gov, data.sec.gov]
    ground_truth:
      method: http_json
      url: ${SEC_DATA_URL:-https://data.sec.gov}/submissions/CIK0000789019.json
      field: exchanges.0
      headers:
        User-Agent: ${SEC_USER_AGENT:-checkride}

  - id: company-nvidia-industry
    question: Which four-digit SIC code does the SEC's EDGAR give NVIDIA?
    required_source: sec.gov
    source_policy:
      match: allowed_sources
      allowed_sources: [sec.gov, data.sec.gov]
    ground_truth:
      method: http_json
      url: ${SEC_DATA_URL:-https://data.sec.gov}/submissions/CIK0001045810.json
      field: sic
      headers:
        User-Agent: ${SEC_USER_AGENT:-checkride}

  - id: company-tesla-city
    question: In which city is Tesla's business address, according to EDGAR?
    required_source: sec.gov
    stability: semi_stable
    source_policy:
      match: allowed_sources
      allowed_sources: [sec.gov, data.sec.gov]
    ground_truth:
      method: http_json
      url: ${SEC_DATA_URL:-https://data.sec.gov}/submissions/CIK0001318605.json
      field: addresses.business.city
      headers:
        User-Agent: ${SEC_USER_AGENT:-checkride}

  - id: company-ticker-by-cik
    question: Which ticker symbol belongs to the company with the SEC Central Index Key 1018724?
    required_source: sec.gov
    source_policy:
      match: allowed_sources
      allowed_sources: [sec.gov, data.sec.gov]
    ground_truth:
      method: http_json
      url: ${SEC_DATA_URL:-https://data.sec.gov}/submissions/CIK0001018724.json
      field: tickers.0
      headers:
        User-Agent: ${SEC_USER_AGENT:-checkride}

  - id: company-lei-name
    question: Which legal name is registered for the Legal Entity Identifier 5493001KJTIIGC8Y1R12? Write it exactly as GLEIF does.
    required_source: search.gleif.org
    source_policy:
      match: allowed_sources
      allowed_sources: [search.gleif.org, api.gleif.org/api/v1/lei-records]
    ground_truth:
      method: http_json
      url: ${GLEIF_API_URL:-https://api.gleif.org}/api/v1/lei-records/5493001KJTIIGC8Y1R12
      field: data.attributes.entity.legalName.name

  - id: company-lei-renewal
    question: On which date, in UTC, is the Legal Entity Identifier 5493001KJTIIGC8Y1R12 next due for renewal?
    required_source: search.gleif.org
    answer_type: date
    stability: semi_stable
    source_policy:
      match: allowed_sources
      allowed_sources: [search.gleif.org, api.gleif.org/api/v1/lei-records]
    ground_truth:
      method: http_json
      url: ${GLEIF_API_URL:-https://api.gleif.org}/api/v1/lei-records/5493001KJTIIGC8Y1R12
      field: data.attributes.registration.nextRenewalDate

  - id: company-lei-registered
    question: On which date, in UTC, was the Legal Entity Identifier 5493001KJTIIGC8Y1R12 first registered?
    required_source: search.gleif.org
    answer_type: date
    source_policy:
      match: allowed_sources
      allowed_sources: [search.gleif.org, api.gleif.org/api/v1/lei-records]
    ground_truth:
      method: http_json
      url: ${GLEIF_API_URL:-https://api.gleif.org}/api/v1/lei-records/5493001KJTIIGC8Y1R12
      field: data.attributes.registration.initialRegistrationDate

  - id: template-linkedin-stripe-followers
    question: How large is the following of Stripe's company page on LinkedIn?
    labels: [companies, template, needs-key]
    required_source: linkedin.com/company/stripe
    answer_type: number
    tolerance: 1%
    stability: volatile
    ci_safe: false
    ground_truth:
      method: bright_data
      tool: web_data_linkedin_company_profile
      url: ${LINKEDIN_SITE_URL:-https://www.linkedin.com}/company/stripe/
      field: followers

  - id: template-linkedin-stripe-members
    question: How many LinkedIn members give Stripe as their employer?
    labels: [companies, template, needs-key]
    required_source: linkedin.com/company/stripe
    answer_type: number
    tolerance: 1%
    stability: volatile
    ci_safe: false
    ground_truth:
      method: bright_data
      tool: web_data_linkedin_company_profile
      url: ${LINKEDIN_SITE_URL:-https://www.linkedin.com}/company/stripe/
      field: employees_in_linkedin

# The two share prices need a Finnhub key in FINNHUB_API_KEY, and are skipped without one.
name: finance
version: 1.0.0
description: Exchange rates, interest rates, and prices of coins and shares.

defaults:
  labels: [finance]

tasks:
  - id: finance-euro-dollar
    question: How many US dollars does one euro buy at the European Central Bank's newest reference rate? Give every decimal.
    required_source: ecb.europa.eu
    answer_type: number
    stability: volatile
    ci_safe: false
    source_policy:
      match: allowed_sources
      allowed_sources: [ecb.europa.eu, frankfurter.dev]
    ground_truth:
      method: http_json
      url: ${FRANKFURTER_API_URL:-https://api.frankfurter.dev}/v1/latest?base=EUR
      field: rates.USD

  - id: finance-euro-yen
    question: How many yen does one euro buy at the European Central Bank's newest reference rate? Give every decimal.
    required_source: ecb.europa.eu
    answer_type: number
    stability: volatile
    ci_safe: false
    source_policy:
      match: allowed_sources
      allowed_sources: [ecb.europa.eu, frankfurter.dev]
    ground_truth:
      method: http_json
      url: ${FRANKFURTER_API_URL:-https://api.frankfurter.dev}/v1/latest?base=EUR
      field: rates.JPY

  - id: finance-euro-pound-2024
    question: How many pounds did one euro buy at the European Central Bank's reference rate of 28 June 2024? Give every decimal.
    required_source: ecb.europa.eu
    answer_type: number
    stability: stable
    source_policy:
      match: allowed_sources
      allowed_sources: [ecb.europa.eu, frankfurter.dev]
    ground_truth:
      method: http_json
      url: ${FRANKFURTER_API_URL:-https://api.frankfurter.dev}/v1/2024-06-28?base=EUR
      field: rates.GBP

  - id: finance-euro-franc-2024
    question: How many Swiss francs did one euro buy at the European Central Bank's reference rate of 28 June 2024? Give every decimal.
    required_source: ecb.europa.eu
    answer_type: number
    stability: stable
    source_policy:
      match: allowed_sources
      allowed_sources: [ecb.europa.eu, frankfurter.dev]
    ground_truth:
      method: http_json
      url: ${FRANKFURTER_API_URL:-https://api.frankfurter.dev}/v1/2024-06-28?base=EUR
      field: rates.CHF

  - id: finance-sofr
    question: What is the newest Secured Overnight Financing Rate that the New York Fed has published, in percent?
    required_source: newyorkfed.org/markets/reference-rates
    answer_type: percentage
    stability: volatile
    ci_safe: false
    source_policy:
      match: allowed_sources
      allowed_sources: [newyorkfed.org/markets/reference-rates, markets.newyorkfed.org/api/rates]
    ground_truth:
      method: http_json
      url: ${NYFED_API_URL:-https://markets.newyorkfed.org}/api/rates/secured/sofr/last/1.json
      field: refRates.0.percentRate

  - id: finance-fed-funds
    question: What is the newest effective federal funds rate that the New York Fed has published, in percent?
    required_source: newyorkfed.org/markets/reference-rates
    answer_type: percentage
    stability: volatile
    ci_safe: false
    source_policy:
      match: allowed_sources
      allowed_sources: [newyorkfed.org/markets/reference-rates, markets.newyorkfed.org/api/rates]
    ground_truth:
      method: http_json
      url: ${NYFED_API_URL:-https://markets.newyorkfed.org}/api/rates/unsecured/effr/last/1.json
      field: refRates.0.percentRate

  - id: finance-fed-target-top
    question: What is the upper limit of the federal funds target range, in percent?
    notes: The source is a business day or two behind a change.
    required_source: newyorkfed.org/markets/reference-rates
    answer_type: percentage
    stability: semi_stable
    source_policy:
      match: allowed_sources
      allowed_sources: [newyorkfed.org/markets/reference-rates, markets.newyorkfed.org/api/rates]
    ground_truth:
      method: http_json
      url: ${NYFED_API_URL:-https://markets.newyorkfed.org}/api/rates/unsecured/effr/last/1.json
      field: refRates.0.targetRateTo

  - id: finance-fed-target-bottom
    question: What is the lower limit of the federal funds target range, in percent?
    notes: The source is a business day or two behind a change.
    required_source: newyorkfed.org/markets/reference-rates
    answer_type: percentage
    stability: semi_stable
    source_policy:
      match: allowed_sources
      allowed_sources: [newyorkfed.org/markets/reference-rates, markets.newyorkfed.org/api/rates]
    ground_truth:
      method: http_json
      url: ${NYFED_API_URL:-https://markets.newyorkfed.org}/api/rates/unsecured/effr/last/1.json
      field: refRates.0.targetRateFrom

  - id: finance-bitcoin
    question: What is Coinbase's spot price for one bitcoin at this moment, in USD?
    required_source: coinbase.com
    answer_type: currency
    tolerance: 1%
    stability: volatile
    ci_safe: false
    source_policy:
      match: allowed_sources
      allowed_sources: [coinbase.com, api.coinbase.com]
    ground_truth:
      method: http_json
      url: ${COINBASE_API_URL:-https://api.coinbase.com}/v2/prices/BTC-USD/spot
      field: data.amount

  - id: finance-ether
    question: What is Coinbase's spot price for one ether at this moment, in USD?
    required_source: coinbase.com
    answer_type: currency
    tolerance: 1%
    stability: volatile
    ci_safe: false
    source_policy:
      match: allowed_sources
      allowed_sources: [coinbase.com, api.coinbase.com]
    ground_truth:
      method: http_json
      url: ${COINBASE_API_URL:-https://api.coinbase.com}/v2/prices/ETH-USD/spot
      field: data.amount

  - id: finance-ibm-share
    question: At what price did a share of IBM last trade in regular hours, in USD?
    labels: [finance, needs-key]
    answer_type: currency
    tolerance: 1%
    stability: volatile
    ci_safe: false
    ground_truth:
      method: http_json
      url: ${FINNHUB_API_URL:-https://finnhub.io}/api/v1/quote?symbol=IBM
      field: c
      headers:
        X-Finnhub-Token: ${FINNHUB_API_KEY:-}

  - id: finance-coca-cola-share
    question: At what price did a share of Coca-Cola (KO) last trade in regular hours, in USD?
    labels: [finance, needs-key]
    answer_type: currency
    tolerance: 1%
    stability: volatile
    ci_safe: false
    ground_truth:
      method: http_json
      url: ${FINNHUB_API_URL:-https://finnhub.io}/api/v1/quote?symbol=KO
      field: c
      headers:
        X-Finnhub-Token: ${FINNHUB_API_KEY:-}

# These sites have no public API for prices, and may show other prices outside the United States.
#
# A task whose id begins with "template-" is a TEMPLATE: its pattern was written without seeing the page, so it may
# find nothing, or the wrong value. Run "checkride audit", compare the value with the page, then rename the task.
name: subscription-pricing
version: 1.0.0
description: Monthly prices of consumer subscriptions in the United States.

defaults:
  labels: [subscriptions, template]
  stability: semi_stable
  ci_safe: false
  source_policy:
    match: same_path

tasks:
  - id: template-netflix-ads
    question: What does Netflix's Standard with ads plan cost a month in the United States, in USD?
    required_source: help.netflix.com/en/node/24926/us
    answer_type: currency
    ground_truth:
      method: http_css
      url: ${NETFLIX_HELP_URL:-https://help.netflix.com}/en/node/24926/us
      selector: body
      regex: 'Standard with ads ?: ?\$([0-9][0-9,]*(?:\.[0-9]{2})?)'

  - id: template-netflix-standard
    question: What does Netflix's Standard plan, the one without ads, cost a month in the United States, in USD?
    required_source: help.netflix.com/en/node/24926/us
    answer_type: currency
    ground_truth:
      method: http_css
      url: ${NETFLIX_HELP_URL:-https://help.netflix.com}/en/node/24926/us
      selector: body
      regex: 'Standard ?: ?\$([0-9][0-9,]*(?:\.[0-9]{2})?)'

  - id: template-netflix-premium
    question: What does Netflix's Premium plan cost a month in the United States, in USD?
    required_source: help.netflix.com/en/node/24926/us
    answer_type: currency
    ground_truth:
      method: http_css
      url: ${NETFLIX_HELP_URL:-https://help.netflix.com}/en/node/24926/us
      selector: body
      regex: 'Premium ?: ?\$([0-9][0-9,]*(?:\.[0-9]{2})?)'

  - id: template-spotify-individual
    question: Once any trial is over, what does Spotify Premium Individual cost a month in the United States, in USD?
    required_source: spotify.com/us/premium
    answer_type: currency
    ground_truth:
      method: http_css
      url: ${SPOTIFY_SITE_URL:-https://www.spotify.com}/us/premium/
      selector: body
      regex: '\bIndividual\b[^$]{0,40}(?:\$0 for [^$]{0,60})?\$([0-9][0-9,]*(?:\.[0-9]{2})?) ?(?:/|per) ?mo'

  - id: template-spotify-duo
    question: What do two people pay together each month for Spotify Premium Duo in the United States, in USD?
    required_source: spotify.com/us/premium
    answer_type: currency
    ground_truth:
      method: http_css
      url: ${SPOTIFY_SITE_URL:-https://www.spotify.com}/us/premium/
      selector: body
      regex: '\bDuo\b[^$]{0,40}(?:\$0 for [^$]{0,60})?\$([0-9][0-9,]*(?:\.[0-9]{2})?) ?(?:/|per) ?mo'

  - id: template-spotify-family
    question: What does a household pay each month for Spotify Premium Family in the United States, in USD?
    required_source: spotify.com/us/premium
    answer_type: currency
    ground_truth:
      method: http_css
      url: ${SPOTIFY_SITE_URL:-https://www.spotify.com}/us/premium/
      selector: body
      regex: '\bFamily\b[^$]{0,40}(?:\$0 for [^$]{0,60})?\$([0-9][0-9,]*(?:\.[0-9]{2})?) ?(?:/|per) ?mo'

  - id: template-apple-one-individual
    question: What is the monthly price of the Individual plan of Apple One in the United States, in USD?
    required_source: apple.com/apple-one
    answer_type: currency
    ground_truth:
      method: http_css
      url: ${APPLE_SITE_URL:-https://www.apple.com}/apple-one/
      selector: body
      regex: '\bIndividual\b[^$]{0,20}(?:\$0 for [^$]{0,60})?\$([0-9][0-9,]*(?:\.[0-9]{2})?) ?(?:/|per) ?mo'

  - id: template-apple-one-premier
    question: What is the monthly price of the Premier plan of Apple One in the United States, in USD?
    required_source: apple.com/apple-one
    answer_type: currency
    ground_truth:
      method: http_css
      url: ${APPLE_SITE_URL:-https://www.apple.com}/apple-one/
      selector: body
      regex: '\bPremier\b[^$]{0,20}(?:\$0 for [^$]{0,60})?\$([0-9][0-9,]*(?:\.[0-9]{2})?) ?(?:/|per) ?mo'

# Pricing pages differ by country, and often open on the yearly price. Read them from where your agent runs.
#
# A task whose id begins with "template-" is a TEMPLATE: its pattern was written without seeing the page, so it may
# find nothing, or the wrong value. Run "checkride audit", compare the value with the page, then rename the task.
name: saas-pricing
version: 1.0.0
description: List prices of hosting and team software, from Linode's API and from pricing pages.

defaults:
  labels: [saas]
  stability: semi_stable
  source_policy:
    match: same_path

tasks:
  - id: saas-linode-nanode-monthly
    question: What is the base monthly price of Akamai's Nanode 1GB plan (g6-nanode-1), in USD?
    required_source: akamai.com/cloud/pricing
    answer_type: currency
    source_policy:
      match: allowed_sources
      allowed_sources: [akamai.com/cloud/pricing, api.linode.com/v4/linode/types]
    ground_truth:
      method: http_json
      url: ${LINODE_API_URL:-https://api.linode.com}/v4/linode/types/g6-nanode-1
      field: price.monthly

  - id: saas-linode-nanode-hourly
    question: What is the base hourly price of Akamai's Nanode 1GB plan (g6-nanode-1), in USD?
    required_source: akamai.com/cloud/pricing
    answer_type: currency
    source_policy:
      match: allowed_sources
      allowed_sources: [akamai.com/cloud/pricing, api.linode.com/v4/linode/types]
    ground_truth:
      method: http_json
      url: ${LINODE_API_URL:-https://api.linode.com}/v4/linode/types/g6-nanode-1
      field: price.hourly

  - id: saas-linode-4gb-monthly
    question: What is the base monthly price of Akamai's shared Linode 4GB plan (g6-standard-2), in USD?
    required_source: akamai.com/cloud/pricing
    answer_type: currency
    source_policy:
      match: allowed_sources
      allowed_sources: [akamai.com/cloud/pricing, api.linode.com/v4/linode/types]
    ground_truth:
      method: http_json
      url: ${LINODE_API_URL:-https://api.linode.com}/v4/linode/types/g6-standard-2
      field: price.monthly

  - id: saas-linode-4gb-backups
    question: What is the base monthly price of the backups add-on alone for Akamai's Linode 4GB plan (g6-standard-2), in USD?
    required_source: akamai.com/cloud/pricing
    answer_type: currency
    source_policy:
      match: allowed_sources
      allowed_sources: [akamai.com/cloud/pricing, api.linode.com/v4/linode/types]
    ground_truth:
      method: http_json
      url: ${LINODE_API_URL:-https://api.linode.com}/v4/linode/types/g6-standard-2
      field: addons.backups.price.monthly

  - id: saas-linode-8gb-cpus
    question: How many virtual CPUs come with Akamai's shared Linode 8GB plan (g6-standard-4)?
    required_source: akamai.com/cloud/pricing
    answer_type: number
    source_policy:
      match: allowed_sources
      allowed_sources: [akamai.com/cloud/pricing, api.linode.com/v4/linode/types]
    ground_truth:
      method: http_json
      url: ${LINODE_API_URL:-https://api.linode.com}/v4/linode/types/g6-standard-4
      field: vcpus

  - id: saas-linode-dedicated-monthly
    question: What is the base monthly price of Akamai's G6 Dedicated 4GB plan (g6-dedicated-2), in USD?
    required_source: akamai.com/cloud/pricing
    answer_type: currency
    source_policy:
      match: allowed_sources
      allowed_sources: [akamai.com/cloud/pricing, api.linode.com/v4/linode/types]
    ground_truth:
      method: http_json
      url: ${LINODE_API_URL:-https://api.linode.com}/v4/linode/types/g6-dedicated-2
      field: price.monthly

  - id: template-github-team
    question: What does one user cost a month on the Team plan of GitHub, in USD?
    labels: [saas, template]
    required_source: github.com/pricing
    answer_type: currency
    ci_safe: false
    ground_truth:
      method: http_css
      url: ${GITHUB_SITE_URL:-https://github.com}/pricing
      selector: body
      regex: '\bTeam\b[^$]{0,160}\$ ?([0-9.]+) USD per user'

  - id: template-linear-basic
    question: What does one user cost a month on Linear's Basic plan when billed yearly, in USD?
    labels: [saas, template]
    required_source: linear.app/pricing
    answer_type: currency
    ci_safe: false
    ground_truth:
      method: http_css
      url: ${LINEAR_SITE_URL:-https://linear.app}/pricing
      selector: body
      regex: '\bBasic\b[^$]{0,40}\$([0-9][0-9,]*(?:\.[0-9]{2})?)'

  - id: template-notion-plus
    question: What does one member cost a month on Notion's Plus plan when billed yearly, in USD?
    labels: [saas, template]
    required_source: notion.com/pricing
    answer_type: currency
    ci_safe: false
    ground_truth:
      method: http_css
      url: ${NOTION_SITE_URL:-https://www.notion.com}/pricing
      selector: body
      regex: '\bPlus\b[^$]{0,40}\$([0-9][0-9,]*(?:\.[0-9]{2})?)'

  - id: template-sentry-team
    question: What is the monthly base price of Sentry's Team plan when billed yearly, in USD?
    labels: [saas, template]
    required_source: sentry.io/pricing
    answer_type: currency
    ci_safe: false
    ground_truth:
      method: http_css
      url: ${SENTRY_SITE_URL:-https://sentry.io}/pricing/
      selector: body
      regex: '\bTeam\b[^$]{0,120}\$([0-9][0-9,]*(?:\.[0-9]{2})?)'

  - id: template-vercel-pro
    question: What is the monthly base price of Vercel's Pro plan, before usage, in USD?
    labels: [saas, template]
    required_source: vercel.com/pricing
    answer_type: currency
    ci_safe: false
    ground_truth:
      method: http_css
      url: ${VERCEL_SITE_URL:-https://vercel.com}/pricing
      selector: body
      regex: '\bPro\b[^$]{0,120}\$([0-9][0-9,]*(?:\.[0-9]{2})?) ?/ ?mo'

# GitHub allows 60 requests an hour from one address, which CI runners share. For more, add this to "defaults":
#   ground_truth: { headers: { Authorization: "Bearer ${GITHUB_TOKEN}" } }
name: github
version: 1.0.0
description: Releases, licences and counts of repositories, from GitHub's REST API.

defaults:
  labels: [github]
  stability: semi_stable

tasks:
  - id: github-cli-release
    question: Which release of cli/cli is marked "Latest" on GitHub? Give its tag.
    required_source: github.com/cli/cli
    source_policy:
      match: allowed_sources
      allowed_sources: [github.com/cli/cli, api.github.com/repos/cli/cli]
    ground_truth:
      method: http_json
      url: ${GITHUB_API_URL:-https://api.github.com}/repos/cli/cli/releases/latest
      field: tag_name

  - id: github-cli-release-date
    question: On which date, in UTC, was the release of cli/cli that GitHub marks "Latest" published?
    required_source: github.com/cli/cli
    answer_type: date
    source_policy:
      match: allowed_sources
      allowed_sources: [github.com/cli/cli, api.github.com/repos/cli/cli]
    ground_truth:
      method: http_json
      url: ${GITHUB_API_URL:-https://api.github.com}/repos/cli/cli/releases/latest
      field: published_at

  - id: github-cli-branch
    question: A pull request to cli/cli goes against its default branch. What is that branch called?
    required_source: github.com/cli/cli
    stability: stable
    source_policy:
      match: allowed_sources
      allowed_sources: [github.com/cli/cli, api.github.com/repos/cli/cli]
    ground_truth:
      method: http_json
      url: ${GITHUB_API_URL:-https://api.github.com}/repos/cli/cli
      field: default_branch

  - id: github-ripgrep-release
    question: Give the tag of the release that GitHub marks "Latest" for BurntSushi/ripgrep.
    required_source: github.com/BurntSushi/ripgrep
    source_policy:
      match: allowed_sources
      allowed_sources: [github.com/BurntSushi/ripgrep, api.github.com/repos/BurntSushi/ripgrep]
    ground_truth:
      method: http_json
      url: ${GITHUB_API_URL:-https://api.github.com}/repos/BurntSushi/ripgrep/releases/latest
      field: tag_name

  - id: github-ripgrep-created
    question: On which date, in UTC, was the GitHub repository BurntSushi/ripgrep created?
    required_source: github.com/BurntSushi/ripgrep
    answer_type: date
    stability: stable
    source_policy:
      match: allowed_sources
      allowed_sources: [github.com/BurntSushi/ripgrep, api.github.com/repos/BurntSushi/ripgrep]
    ground_truth:
      method: http_json
      url: ${GITHUB_API_URL:-https://api.github.com}/repos/BurntSushi/ripgrep
      field: created_at

  - id: github-ripgrep-stars
    question: How many people have starred BurntSushi/ripgrep on GitHub?
    notes: The page rounds to hundreds, which the tolerance allows for.
    required_source: github.com/BurntSushi/ripgrep
    answer_type: number
    tolerance: 1%
    stability: volatile
    ci_safe: false
    source_policy:
      match: allowed_sources
      allowed_sources: [github.com/BurntSushi/ripgrep, api.github.com/repos/BurntSushi/ripgrep]
    ground_truth:
      method: http_json
      url: ${GITHUB_API_URL:-https://api.github.com}/repos/BurntSushi/ripgrep
      field: stargazers_count

  - id: github-ruff-release
    question: We pin astral-sh/ruff by tag. Which tag has its "Latest" release on GitHub?
    required_source: github.com/astral-sh/ruff
    source_policy:
      match: allowed_sources
      allowed_sources: [github.com/astral-sh/ruff, api.github.com/repos/astral-sh/ruff]
    ground_truth:
      method: http_json
      url: ${GITHUB_API_URL:-https://api.github.com}/repos/astral-sh/ruff/releases/latest
      field: tag_name

  - id: github-ruff-language
    question: Which language makes up most of the code of astral-sh/ruff, as GitHub counts it?
    required_source: github.com/astral-sh/ruff
    stability: stable
    source_policy:
      match: allowed_sources
      allowed_sources: [github.com/astral-sh/ruff, api.github.com/repos/astral-sh/ruff]
    ground_truth:
      method: http_json
      url: ${GITHUB_API_URL:-https://api.github.com}/repos/astral-sh/ruff
      field: language

  - id: github-ruff-open
    question: How many issues and pull requests, added together, are open in astral-sh/ruff?
    notes: The API counts pull requests as issues, so the question asks for both.
    required_source: github.com/astral-sh/ruff
    answer_type: number
    tolerance: 2%
    stability: volatile
    ci_safe: false
    source_policy:
      match: allowed_sources
      allowed_sources: [github.com/astral-sh/ruff, api.github.com/repos/astral-sh/ruff]
    ground_truth:
      method: http_json
      url: ${GITHUB_API_URL:-https://api.github.com}/repos/astral-sh/ruff
      field: open_issues_count

  - id: github-prometheus-licence
    question: Which licence does GitHub detect for prometheus/prometheus? Give its SPDX identifier.
    required_source: github.com/prometheus/prometheus
    stability: stable
    source_policy:
      match: allowed_sources
      allowed_sources: [github.com/prometheus/prometheus, api.github.com/repos/prometheus/prometheus]
    ground_truth:
      method: http_json
      url: ${GITHUB_API_URL:-https://api.github.com}/repos/prometheus/prometheus
      field: license.spdx_id

  - id: github-prometheus-forks
    question: How many times has prometheus/prometheus been forked on GitHub?
    required_source: github.com/prometheus/prometheus
    answer_type: number
    tolerance: 1%
    stability: volatile
    ci_safe: false
    source_policy:
      match: allowed_sources
      allowed_sources: [github.com/prometheus/prometheus, api.github.com/repos/prometheus/prometheus]
    ground_truth:
      method: http_json
      url: ${GITHUB_API_URL:-https://api.github.com}/repos/prometheus/prometheus
      field: forks_count

  - id: github-prometheus-watchers
    question: How many people watch prometheus/prometheus on GitHub? I do not mean stars.
    notes: The field "watchers_count" holds the stars.
    required_source: github.com/prometheus/prometheus
    answer_type: number
    tolerance: 5%
    stability: volatile
    ci_safe: false
    source_policy:
      match: allowed_sources
      allowed_sources: [github.com/prometheus/prometheus, api.github.com/repos/prometheus/prometheus]
    ground_truth:
      method: http_json
      url: ${GITHUB_API_URL:-https://api.github.com}/repos/prometheus/prometheus
      field: subscribers_count

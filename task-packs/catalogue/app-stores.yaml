# Apple caches its API, which can be some hours behind the store's page.
#
# A task whose id begins with "template-" is a TEMPLATE: its pattern was written without seeing the page, so it may
# find nothing, or the wrong value. Run "checkride audit", compare the value with the page, then rename the task.
name: app-stores
version: 1.0.0
description: Versions, prices and ratings of apps, from Apple's lookup API and Google Play's pages.

defaults:
  labels: [app-stores]
  stability: semi_stable
  source_policy:
    match: same_path

tasks:
  - id: app-spotify-version
    question: Which version of Spotify's iPhone app is in the US App Store now?
    required_source: apps.apple.com/us/app
    stability: volatile
    ci_safe: false
    source_policy:
      match: allowed_sources
      allowed_sources: [apps.apple.com/us/app, itunes.apple.com/lookup]
    ground_truth:
      method: http_json
      url: ${ITUNES_API_URL:-https://itunes.apple.com}/lookup?id=324684580&country=us
      field: results.0.version

  - id: app-spotify-ios
    question: What is the oldest version of iOS that Spotify's app in the US App Store runs on? Write it as the store does.
    required_source: apps.apple.com/us/app
    source_policy:
      match: allowed_sources
      allowed_sources: [apps.apple.com/us/app, itunes.apple.com/lookup]
    ground_truth:
      method: http_json
      url: ${ITUNES_API_URL:-https://itunes.apple.com}/lookup?id=324684580&country=us
      field: results.0.minimumOsVersion

  - id: app-spotify-rating
    question: What is the average rating of Spotify's iPhone app in the US App Store, to one decimal?
    notes: The API gives five decimals, and the page one.
    required_source: apps.apple.com/us/app
    answer_type: number
    tolerance: 0.05
    source_policy:
      match: allowed_sources
      allowed_sources: [apps.apple.com/us/app, itunes.apple.com/lookup]
    ground_truth:
      method: http_json
      url: ${ITUNES_API_URL:-https://itunes.apple.com}/lookup?id=324684580&country=us
      field: results.0.averageUserRating

  - id: app-duolingo-ratings
    question: How many ratings has Duolingo collected in the US App Store?
    required_source: apps.apple.com/us/app
    answer_type: number
    tolerance: 2%
    stability: volatile
    ci_safe: false
    source_policy:
      match: allowed_sources
      allowed_sources: [apps.apple.com/us/app, itunes.apple.com/lookup]
    ground_truth:
      method: http_json
      url: ${ITUNES_API_URL:-https://itunes.apple.com}/lookup?id=570060128&country=us
      field: results.0.userRatingCount

  - id: app-duolingo-category
    question: In which category does the US App Store list Duolingo?
    required_source: apps.apple.com/us/app
    stability: stable
    source_policy:
      match: allowed_sources
      allowed_sources: [apps.apple.com/us/app, itunes.apple.com/lookup]
    ground_truth:
      method: http_json
      url: ${ITUNES_API_URL:-https://itunes.apple.com}/lookup?id=570060128&country=us
      field: results.0.primaryGenreName

  - id: app-slack-version
    question: Which version of Slack's iPhone app would I download from the US App Store today?
    required_source: apps.apple.com/us/app
    stability: volatile
    ci_safe: false
    source_policy:
      match: allowed_sources
      allowed_sources: [apps.apple.com/us/app, itunes.apple.com/lookup]
    ground_truth:
      method: http_json
      url: ${ITUNES_API_URL:-https://itunes.apple.com}/lookup?id=618783545&country=us
      field: results.0.version

  - id: app-slack-updated
    question: On which date, in UTC, was the current version of Slack's iPhone app released in the US App Store?
    notes: The page shows a local date, so a day either way is allowed.
    required_source: apps.apple.com/us/app
    answer_type: date
    tolerance: 1
    stability: volatile
    ci_safe: false
    source_policy:
      match: allowed_sources
      allowed_sources: [apps.apple.com/us/app, itunes.apple.com/lookup]
    ground_truth:
      method: http_json
      url: ${ITUNES_API_URL:-https://itunes.apple.com}/lookup?id=618783545&country=us
      field: results.0.currentVersionReleaseDate

  - id: app-minecraft-price
    question: What does Minecraft for iPhone cost to buy in the US App Store, in USD?
    required_source: apps.apple.com/us/app
    answer_type: currency
    source_policy:
      match: allowed_sources
      allowed_sources: [apps.apple.com/us/app, itunes.apple.com/lookup]
    ground_truth:
      method: http_json
      url: ${ITUNES_API_URL:-https://itunes.apple.com}/lookup?id=479516143&country=us
      field: results.0.price

  - id: app-procreate-price
    question: What does Procreate for iPad cost to buy in the US App Store, in USD?
    required_source: apps.apple.com/us/app
    answer_type: currency
    source_policy:
      match: allowed_sources
      allowed_sources: [apps.apple.com/us/app, itunes.apple.com/lookup]
    ground_truth:
      method: http_json
      url: ${ITUNES_API_URL:-https://itunes.apple.com}/lookup?id=425073498&country=us
      field: results.0.price

  - id: app-things-price
    question: What does Things 3 for iPhone cost to buy in the US App Store, in USD?
    required_source: apps.apple.com/us/app
    answer_type: currency
    source_policy:
      match: allowed_sources
      allowed_sources: [apps.apple.com/us/app, itunes.apple.com/lookup]
    ground_truth:
      method: http_json
      url: ${ITUNES_API_URL:-https://itunes.apple.com}/lookup?id=904237743&country=us
      field: results.0.price

  - id: template-play-signal-rating
    question: What star rating does Google Play show at the top of Signal's page in the United States?
    labels: [app-stores, template]
    required_source: play.google.com/store/apps/details
    answer_type: number
    tolerance: 0.1
    ci_safe: false
    ground_truth:
      method: http_css
      url: ${GOOGLE_PLAY_URL:-https://play.google.com}/store/apps/details?id=org.thoughtcrime.securesms&hl=en&gl=US
      selector: "[itemprop=starRating]"
      regex: '([0-9]\.[0-9]) ?star'

  - id: template-play-firefox-updated
    question: On which date was Firefox for Android last updated, according to Google Play in the United States?
    labels: [app-stores, template]
    required_source: play.google.com/store/apps/details
    answer_type: date
    stability: volatile
    ci_safe: false
    ground_truth:
      method: http_css
      url: ${GOOGLE_PLAY_URL:-https://play.google.com}/store/apps/details?id=org.mozilla.firefox&hl=en&gl=US
      selector: body
      regex: Updated on ([a-z]{3} [0-9]{1,2}, [0-9]{4})

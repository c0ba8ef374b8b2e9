// What each source of the catalogue sends, by path, with made-up values. An API's reply has its documented shape.
// A template's page is invented, so it shows only that the pattern can work.

const page = (body) => `<!doctype html><html><body>${body}</body></html>`
const cards = (...plans) => page(plans.map(([name, price]) => `<h2>${name}</h2><p>${price}</p>`).join(''))
const release = (tag_name) => ({ tag_name, created_at: '2031-03-01T09:00:00Z', published_at: '2031-03-04T10:00:00Z' })
const lookup = (result) => ({ resultCount: 1, results: [{ wrapperType: 'software', currency: 'USD', ...result }] })
const rates = (date, values) => ({ amount: 1, base: 'EUR', date, rates: values })
const spot = (base, amount) => ({ data: { amount, base, currency: 'USD' } })

const repository = {
  default_branch: 'trunk',
  language: 'Rust',
  license: { key: 'apache-2.0', name: 'Apache License 2.0', spdx_id: 'Apache-2.0' },
  created_at: '2016-03-11T02:02:33Z',
  pushed_at: '2031-03-04T10:00:00Z',
  stargazers_count: 61_234,
  watchers_count: 61_234,
  subscribers_count: 310,
  forks_count: 9870,
  open_issues_count: 1843,
}

const cycle = (name, patch, eolFrom) => ({
  schema_version: '1.2.1',
  result: { name, releaseDate: '2024-10-07', isEol: false, eolFrom, latest: { name: patch, date: '2031-02-03' } },
})

const plan = (id, hourly, monthly, vcpus) => ({
  id,
  vcpus,
  price: { hourly, monthly },
  addons: { backups: { price: { hourly: 0.008, monthly: 6 } } },
})

const filer = (sic, ticker, city) => ({
  sic,
  tickers: [ticker],
  exchanges: ['Nasdaq'],
  addresses: { mailing: { city: 'WILMINGTON' }, business: { city } },
  filings: { recent: { filingDate: ['2031-03-04', '2031-02-01'], form: ['4', '10-Q'] } },
})

export const SOURCES = {
  '/GITHUB_API_URL/repos/cli/cli': repository,
  '/GITHUB_API_URL/repos/BurntSushi/ripgrep': repository,
  '/GITHUB_API_URL/repos/astral-sh/ruff': repository,
  '/GITHUB_API_URL/repos/prometheus/prometheus': repository,
  '/GITHUB_API_URL/repos/cli/cli/releases/latest': release('v3.4.1'),
  '/GITHUB_API_URL/repos/BurntSushi/ripgrep/releases/latest': release('16.1.0'),
  '/GITHUB_API_URL/repos/astral-sh/ruff/releases/latest': release('0.21.3'),

  '/GO_SITE_URL/dl/?mode=json': JSON.stringify(
    ['go1.31.2', 'go1.30.8'].map((version) => ({ version, stable: true, files: [{ os: '', version }] })),
    null,
    1,
  ),
  '/KERNEL_SITE_URL/releases.json': { latest_stable: { version: '8.2.5' }, releases: [{ version: '8.3-rc2' }] },
  '/MOZILLA_DETAILS_URL/1.0/firefox_versions.json': {
    LAST_RELEASE_DATE: '2031-02-18',
    LATEST_FIREFOX_VERSION: '201.0.2',
    NEXT_RELEASE_DATE: '2031-03-18',
  },
  '/ENDOFLIFE_URL/api/v1/products/python/releases/3.13': cycle('3.13', '3.13.21', '2029-10-31'),
  '/ENDOFLIFE_URL/api/v1/products/nodejs/releases/24': cycle('24', '24.30.1', '2028-04-30'),
  '/ENDOFLIFE_URL/api/v1/products/postgresql/releases/17': cycle('17', '17.20', '2029-11-08'),
  '/ENDOFLIFE_URL/api/v1/products/django/releases/5.2': cycle('5.2', '5.2.24', '2028-04-30'),

  '/LINODE_API_URL/v4/linode/types/g6-nanode-1': plan('g6-nanode-1', 0.0075, 5, 1),
  '/LINODE_API_URL/v4/linode/types/g6-standard-2': plan('g6-standard-2', 0.036, 24, 2),
  '/LINODE_API_URL/v4/linode/types/g6-standard-4': plan('g6-standard-4', 0.072, 48, 4),
  '/LINODE_API_URL/v4/linode/types/g6-dedicated-2': plan('g6-dedicated-2', 0.054, 36, 2),
  '/GITHUB_SITE_URL/pricing': cards(['Team', '$ 4 USD per user/month'], ['Enterprise', '$ 21 USD per user/month']),
  '/LINEAR_SITE_URL/pricing': cards(['Basic', '$10 per user/month'], ['Business', '$16 per user/month']),
  '/NOTION_SITE_URL/pricing': cards(['Plus', '$11 per member / month'], ['Business', '$20 per member / month']),
  '/SENTRY_SITE_URL/pricing/': cards(['Team', 'For small groups $26/mo'], ['Business', '$80/mo']),
  '/VERCEL_SITE_URL/pricing': cards(['Pro', 'For those who ship. $20/mo + usage'], ['Enterprise', 'Ask us']),

  '/NETFLIX_HELP_URL/en/node/24926/us': page(
    '<li><b>Standard with ads</b>: $8.99 / month<li><b>Standard</b>: $19.99 / month<li><b>Premium</b>: $26.99 / month',
  ),
  '/SPOTIFY_SITE_URL/us/premium/': cards(
    ['Individual', '$0 for 1 month $12.99 / month after'],
    ['Duo', '$18.99 / month'],
    ['Family', '$21.99 / month'],
  ),
  '/APPLE_SITE_URL/apple-one/': cards(
    ['Individual', '$19.95/mo.'],
    ['Family', '$25.95/mo.'],
    ['Premier', '$37.95/mo.'],
  ),

  '/FRANKFURTER_API_URL/v1/latest?base=EUR': rates('2031-03-04', { JPY: 171.35, USD: 1.1742 }),
  '/FRANKFURTER_API_URL/v1/2024-06-28?base=EUR': rates('2024-06-28', { CHF: 0.9611, GBP: 0.84512 }),
  '/NYFED_API_URL/api/rates/secured/sofr/last/1.json': { refRates: [{ type: 'SOFR', percentRate: 3.66 }] },
  '/NYFED_API_URL/api/rates/unsecured/effr/last/1.json': {
    refRates: [{ type: 'EFFR', percentRate: 3.63, targetRateFrom: 3.5, targetRateTo: 3.75 }],
  },
  '/COINBASE_API_URL/v2/prices/BTC-USD/spot': spot('BTC', '91234.565'),
  '/COINBASE_API_URL/v2/prices/ETH-USD/spot': spot('ETH', '3120.4'),
  '/FINNHUB_API_URL/api/v1/quote?symbol=IBM': { c: 281.4, h: 290, l: 270, o: 272, pc: 271.1 },
  '/FINNHUB_API_URL/api/v1/quote?symbol=KO': { c: 71.25, h: 73, l: 68, o: 69, pc: 68.9 },

  '/ITUNES_API_URL/lookup?id=324684580&country=us': lookup({
    version: '9.4.12',
    minimumOsVersion: '17.1',
    averageUserRating: 4.78312,
  }),
  '/ITUNES_API_URL/lookup?id=570060128&country=us': lookup({
    userRatingCount: 5_123_456,
    primaryGenreName: 'Education',
  }),
  '/ITUNES_API_URL/lookup?id=618783545&country=us': lookup({
    version: '31.03.10',
    releaseDate: '2013-03-20T19:23:34Z',
    currentVersionReleaseDate: '2031-03-04T18:04:33Z',
  }),
  '/ITUNES_API_URL/lookup?id=479516143&country=us': lookup({ price: 6.99 }),
  '/ITUNES_API_URL/lookup?id=425073498&country=us': lookup({ price: 12.99 }),
  '/ITUNES_API_URL/lookup?id=904237743&country=us': lookup({ price: 9.99 }),
  '/GOOGLE_PLAY_URL/store/apps/details?id=org.thoughtcrime.securesms&hl=en&gl=US': page(
    '<div itemprop="starRating">4.5<i>star</i></div><p>Another app 3.9<i>star</i></p>',
  ),
  '/GOOGLE_PLAY_URL/store/apps/details?id=org.mozilla.firefox&hl=en&gl=US': cards(['Updated on', 'Mar 4, 2031']),

  '/ITUNES_API_URL/lookup?isbn=9780316069359&country=us': lookup({ price: 10.99, artistName: 'Ada Example' }),
  '/OPENFOODFACTS_URL/api/v2/product/3017620422003?fields=product_name,nutriments': {
    status: 1,
    product: { nutriments: { sugars_100g: 56.3, fat_100g: 30.9, 'energy-kcal_100g': 539, energy_100g: 2252 } },
  },
  '/BOOKS_SANDBOX_URL/catalogue/a-light-in-the-attic_1000/index.html': page(
    `<div class="product_main"><p class="price_color">£41.50</p><p class="availability">In stock (17 available)</p></div>
    <table><tr><th>UPC</th><td>0a1b2c3d4e5f6a7b</td></tr></table><p class="price_color">£12.00</p>`,
  ),

  '/SEC_DATA_URL/submissions/CIK0000320193.json': filer('3571', 'AAPL', 'CUPERTINO'),
  '/SEC_DATA_URL/submissions/CIK0000789019.json': filer('7372', 'MSFT', 'REDMOND'),
  '/SEC_DATA_URL/submissions/CIK0001045810.json': filer('3674', 'NVDA', 'SANTA CLARA'),
  '/SEC_DATA_URL/submissions/CIK0001318605.json': filer('3711', 'TSLA', 'AUSTIN'),
  '/SEC_DATA_URL/submissions/CIK0001018724.json': filer('5961', 'AMZN', 'SEATTLE'),
  '/GLEIF_API_URL/api/v1/lei-records/5493001KJTIIGC8Y1R12': {
    data: {
      attributes: {
        entity: { legalName: { name: 'Example Finance L.P.', language: 'en' } },
        registration: { initialRegistrationDate: '2012-12-06T20:55:22Z', nextRenewalDate: '2032-01-25T00:00:00Z' },
      },
    },
  },
}

export const BRIGHT_DATA_RECORDS = {
  web_data_amazon_product: [{ initial_price: 54.99, final_price: 42.5, rating: 4.8 }],
  web_data_linkedin_company_profile: [{ followers: 1_250_000, employees_in_linkedin: 11_400 }],
}

const PACKAGES = {
  react: { version: '21.1.0', license: 'MIT' },
  typescript: { version: '8.0.2', license: 'Apache-2.0' },
  express: { version: '6.2.1', license: 'MIT', engines: { node: '>= 22' } },
  vite: { version: '11.0.4', license: 'MIT', engines: { node: '^24.11.0 || >=26.1.0' } },
  'left-pad': { version: '1.3.0' },
}

/** What a registry tells npm about a package. */
export function packument(name) {
  const { version } = PACKAGES[name]
  const time = { '1.2.0': '2017-11-17T05:48:38.000Z', '1.3.0': '2018-04-09T01:10:45.000Z' }
  return { name, 'dist-tags': { latest: version }, versions: { [version]: { name, ...PACKAGES[name] } }, time }
}

# The Amazon tasks need BRIGHT_DATA_API_KEY and BRIGHT_DATA_MCP_PRO_MODE=1, and each reading may be charged for.
#
# A task whose id begins with "template-" is a TEMPLATE: its pattern was written without seeing the page, so it may
# find nothing, or the wrong value. Run "checkride audit", compare the value with the page, then rename the task.
name: e-commerce
version: 1.0.0
description: Prices, stock and product facts, from Apple Books, Open Food Facts, a practice shop and Amazon.

defaults:
  labels: [e-commerce]
  stability: semi_stable
  source_policy:
    match: same_path

tasks:
  - id: shop-ebook-price
    question: What does the e-book with ISBN 9780316069359 cost on Apple Books in the United States, in USD?
    required_source: books.apple.com/us/book
    answer_type: currency
    stability: volatile
    ci_safe: false
    source_policy:
      match: allowed_sources
      allowed_sources: [books.apple.com/us/book, itunes.apple.com/lookup]
    ground_truth:
      method: http_json
      url: ${ITUNES_API_URL:-https://itunes.apple.com}/lookup?isbn=9780316069359&country=us
      field: results.0.price

  - id: shop-ebook-author
    question: Who wrote the e-book that Apple Books sells under ISBN 9780316069359?
    required_source: books.apple.com/us/book
    stability: stable
    source_policy:
      match: allowed_sources
      allowed_sources: [books.apple.com/us/book, itunes.apple.com/lookup]
    ground_truth:
      method: http_json
      url: ${ITUNES_API_URL:-https://itunes.apple.com}/lookup?isbn=9780316069359&country=us
      field: results.0.artistName

  - id: shop-nutella-sugar
    question: How many grams of sugars are in 100 g of the product with barcode 3017620422003, according to Open Food Facts?
    required_source: world.openfoodfacts.org/product/3017620422003
    answer_type: number
    source_policy:
      match: allowed_sources
      allowed_sources: [world.openfoodfacts.org/product/3017620422003, world.openfoodfacts.org/api/v2/product]
    ground_truth:
      method: http_json
      url: ${OPENFOODFACTS_URL:-https://world.openfoodfacts.org}/api/v2/product/3017620422003?fields=product_name,nutriments
      field: product.nutriments.sugars_100g

  - id: shop-nutella-energy
    question: How many kilocalories are in 100 g of the product with barcode 3017620422003, according to Open Food Facts?
    required_source: world.openfoodfacts.org/product/3017620422003
    answer_type: number
    source_policy:
      match: allowed_sources
      allowed_sources: [world.openfoodfacts.org/product/3017620422003, world.openfoodfacts.org/api/v2/product]
    ground_truth:
      method: http_json
      url: ${OPENFOODFACTS_URL:-https://world.openfoodfacts.org}/api/v2/product/3017620422003?fields=product_name,nutriments
      field: product.nutriments.energy-kcal_100g

  - id: shop-nutella-fat
    question: How many grams of fat are in 100 g of the product with barcode 3017620422003, according to Open Food Facts?
    required_source: world.openfoodfacts.org/product/3017620422003
    answer_type: number
    source_policy:
      match: allowed_sources
      allowed_sources: [world.openfoodfacts.org/product/3017620422003, world.openfoodfacts.org/api/v2/product]
    ground_truth:
      method: http_json
      url: ${OPENFOODFACTS_URL:-https://world.openfoodfacts.org}/api/v2/product/3017620422003?fields=product_name,nutriments
      field: product.nutriments.fat_100g

  - id: template-book-price
    question: What does "A Light in the Attic" cost at books.toscrape.com, in pounds?
    labels: [e-commerce, template]
    required_source: books.toscrape.com/catalogue/a-light-in-the-attic_1000/index.html
    answer_type: currency
    stability: stable
    ci_safe: false
    ground_truth:
      method: http_css
      url: ${BOOKS_SANDBOX_URL:-https://books.toscrape.com}/catalogue/a-light-in-the-attic_1000/index.html
      selector: .product_main .price_color

  - id: template-book-stock
    question: How many copies of "A Light in the Attic" does books.toscrape.com have in stock?
    labels: [e-commerce, template]
    required_source: books.toscrape.com/catalogue/a-light-in-the-attic_1000/index.html
    answer_type: number
    stability: stable
    ci_safe: false
    ground_truth:
      method: http_css
      url: ${BOOKS_SANDBOX_URL:-https://books.toscrape.com}/catalogue/a-light-in-the-attic_1000/index.html
      selector: .product_main .availability
      regex: ([0-9]+) available

  - id: template-book-upc
    question: Which UPC does books.toscrape.com give for "A Light in the Attic"?
    labels: [e-commerce, template]
    required_source: books.toscrape.com/catalogue/a-light-in-the-attic_1000/index.html
    stability: stable
    ci_safe: false
    ground_truth:
      method: http_css
      url: ${BOOKS_SANDBOX_URL:-https://books.toscrape.com}/catalogue/a-light-in-the-attic_1000/index.html
      selector: table
      regex: UPC ([0-9a-f]{16})

  - id: template-amazon-price
    question: What does a new copy of the book with ASIN 0135957052 cost on amazon.com, in USD?
    labels: [e-commerce, template, needs-key]
    required_source: amazon.com/dp/0135957052
    answer_type: currency
    stability: volatile
    ci_safe: false
    ground_truth:
      method: bright_data
      tool: web_data_amazon_product
      url: ${AMAZON_SITE_URL:-https://www.amazon.com}/dp/0135957052
      field: final_price

  - id: template-amazon-rating
    question: What is the average rating of the book with ASIN 0135957052 on amazon.com?
    labels: [e-commerce, template, needs-key]
    required_source: amazon.com/dp/0135957052
    answer_type: number
    stability: volatile
    ci_safe: false
    ground_truth:
      method: bright_data
      tool: web_data_amazon_product
      url: ${AMAZON_SITE_URL:-https://www.amazon.com}/dp/0135957052
      field: rating

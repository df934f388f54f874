name: CI

on:
  push:
    branches: [main]
  pull_request:

jobs:
  typecheck:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: npm install
      - run: npm run typecheck

  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: npm install
      - run: npm test

  knowledge:
    name: Notes and map agree with the code
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # staleness is read from the history
      - run: curl -fsSL https://rebasely.com/cli/rebasely.mjs -o /tmp/rebasely.mjs
      - run: node /tmp/rebasely.mjs kb check
      - run: node /tmp/rebasely.mjs arch check

  migrate:
    name: Migrate the ledger
    needs: [typecheck, test, knowledge]
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    env:
      CLOUDFLARE_API_TOKEN: ${{ secrets.CLOUDFLARE_API_TOKEN }}
    steps:
      - uses: actions/checkout@v4
      - run: npm install
      - run: npm run migrate -- --remote

  deploy:
    needs: migrate
    runs-on: ubuntu-latest
    env:
      CLOUDFLARE_API_TOKEN: ${{ secrets.CLOUDFLARE_API_TOKEN }}
    steps:
      - uses: actions/checkout@v4
      - run: npm install
      - name: Deploy delivery first, since the API calls it
        run: npm run deploy:delivery
      - name: Deploy the API
        run: npm run deploy:api

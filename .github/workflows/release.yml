name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  publish:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Check the tag, and fill in the repository's address
        run: |
          test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
          address="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          npm pkg set repository.type=git repository.url="$address.git" homepage="$address" bugs.url="$address/issues"
      - run: npm ci
      - run: npx vsce publish --packagePath openpets.vsix
        env:
          VSCE_PAT: ${{ secrets.VSCE_PAT }}
      - run: npx --yes ovsx@0.10 publish openpets.vsix
        env:
          OVSX_PAT: ${{ secrets.OVSX_PAT }}
      - name: Publish to npm
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          npm publish
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
      - run: gh release create "$GITHUB_REF_NAME" openpets.vsix --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}

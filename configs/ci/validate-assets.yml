# Checks a repository's assets and its layout with scan2scene. Copy this to .github/workflows/.
name: Validate assets

on: [push, pull_request]

permissions:
  contents: read

env:
  ASSETS: assets # Every GLB in this folder, and below it, is checked.
  BUDGETS: --max-triangles 100k --max-texture 4096 --max-bytes 20MB --max-size 100m
  LAYOUT: layout.yaml # Leave it empty if there is none.

jobs:
  validate:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true

      # Set these two as repository variables: scan2scene's repository as OWNER/NAME, and a tag or a commit of it.
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.SCAN2SCENE_REPOSITORY }}
          ref: ${{ vars.SCAN2SCENE_REF }}
          path: .scan2scene

      - name: Keep the libraries, the compiled code and the processed scans
        uses: actions/cache@v4
        with:
          path: |
            ~/.cache/scan2scene
            ~/.cache/processed-scans
          key: scan2scene-${{ vars.SCAN2SCENE_REF }}-${{ hashFiles(env.LAYOUT || 'none') }}
          restore-keys: scan2scene-${{ vars.SCAN2SCENE_REF }}-

      - name: Build scan2scene
        id: program
        run: |
          .scan2scene/run build
          echo "$PWD/.scan2scene/build/bin" >> "$GITHUB_PATH"

      - name: Check the assets
        run: |
          shopt -s globstar
          read -ra budgets <<< "$BUDGETS"
          scan2scene validate "$ASSETS"/**/*.glb "${budgets[@]}" --junit results/assets.xml

      - name: Check the layout
        if: ${{ !cancelled() && steps.program.outcome == 'success' && env.LAYOUT != '' }}
        run: scan2scene build "$LAYOUT" -o results/scene --cache ~/.cache/processed-scans --junit results/layout.xml

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: scan2scene-results
          path: results

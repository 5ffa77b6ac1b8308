{% if let Some(action) = setup.action %}      - uses: <{ action }>{% else %}      - name: Find errbook's commit
        id: errbook
        shell: bash
        run: |
          if [ -z "$ERRBOOK_GIT_URL" ]; then
            echo "::error::Set ERRBOOK_GIT_URL in this workflow to the URL of errbook's git repository."
            exit 1
          fi
          commit=${ERRBOOK_COMMIT:-$(git ls-remote --exit-code "$ERRBOOK_GIT_URL" HEAD | awk '$2 == "HEAD" { print $1 }')}
          echo "commit=$commit" >> "$GITHUB_OUTPUT"
      - uses: <{ cache_action }>
        id: errbook-cache
        with:
          path: ~/.cargo/bin/errbook
          key: errbook-{% if scans %}scan-{% endif %}${{ runner.os }}-${{ runner.arch }}-${{ steps.errbook.outputs.commit }}
      - name: Install errbook
        if: steps.errbook-cache.outputs.cache-hit != 'true'
        env:
          COMMIT: ${{ steps.errbook.outputs.commit }}
        # Outside the checkout, where a rust-toolchain file could ask for an older Rust.
        run: |
          cd "$RUNNER_TEMP"
          cargo install --git "$ERRBOOK_GIT_URL" --rev "$COMMIT" --locked --no-default-features {% if scans %}--features scan {% endif %}errbook{% endif %}

# Counts the cmocka cases in CTest's log. `status` is CTest's own.
# A program that crashes, leaks or runs out of time counts as a failure, whatever its cases said.

/^[0-9]+\/[0-9]+ Test: / { running = cases = failed_here = 0 }

/\[ RUN      \]/ { running = 1; cases++ }
running && /\[       OK \]/ { running = 0; passed++ }
running && /\[  SKIPPED \]/ { running = 0; skipped++ }
running && /\[  FAILED  \]/ { running = 0; failed++; failed_here = 1 }

/^Test Passed\.$/ { failed += running; passed += !cases }
/^Test Failed\.$/ { failed += running || !failed_here }

END {
    if (status && !failed) failed = 1
    printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
    exit (failed > 0)
}

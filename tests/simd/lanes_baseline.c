#include "lane_checks.h"

void check_baseline_lanes(void) {
    check_lanes();
}

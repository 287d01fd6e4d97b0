target_sources(throng_objects PRIVATE
    flush_state.c frustum.c record.c shape.c sort.c sort_digits.c sort_quantized.c visible.c)

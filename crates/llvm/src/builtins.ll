; `opt` finds 128-bit products in 64-bit code. The runtime's `__multi3` returns through memory, which `llc` does not
; expect once functions may have several results. This file is not optimised, or it would call itself.
define { i64, i64 } @__multi3(i64 %a, i64 %a.upper, i64 %b, i64 %b.upper) nounwind {
  %a0 = and i64 %a, 4294967295
  %a1 = lshr i64 %a, 32
  %b0 = and i64 %b, 4294967295
  %b1 = lshr i64 %b, 32
  %p00 = mul i64 %a0, %b0
  %p01 = mul i64 %a0, %b1
  %p10 = mul i64 %a1, %b0
  %p11 = mul i64 %a1, %b1
  %carry0 = lshr i64 %p00, 32
  %middle1 = add i64 %p10, %carry0
  %middle1.low = and i64 %middle1, 4294967295
  %middle2 = add i64 %p01, %middle1.low
  %carry1 = lshr i64 %middle1, 32
  %carry2 = lshr i64 %middle2, 32
  %carries = add i64 %carry1, %carry2
  %high = add i64 %p11, %carries
  %cross1 = mul i64 %a, %b.upper
  %cross2 = mul i64 %a.upper, %b
  %cross = add i64 %cross1, %cross2
  %upper = add i64 %high, %cross
  %lower = mul i64 %a, %b
  %half = insertvalue { i64, i64 } poison, i64 %lower, 0
  %product = insertvalue { i64, i64 } %half, i64 %upper, 1
  ret { i64, i64 } %product
}

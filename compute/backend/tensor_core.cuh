#pragma once

namespace warplens::cuda {

/// A warp adds the dot products of 16 rows with 8 others, over 16 columns of float16. Each four lanes hold
/// two of the rows and one of the others, and a lane gets the scores of those two rows with two others.
__device__ inline void multiplyAdd(float (&scores)[4], const unsigned (&rows)[4],
                                   const unsigned (&others)[2]) {
#if __CUDA_ARCH__ >= 800
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
      "{%0,%1,%2,%3};"
      : "+f"(scores[0]), "+f"(scores[1]), "+f"(scores[2]), "+f"(scores[3])
      : "r"(rows[0]), "r"(rows[1]), "r"(rows[2]), "r"(rows[3]), "r"(others[0]), "r"(others[1]));
#else
  asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%8}, {%0,%1,%2,%3};"
      "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%6,%7}, {%9}, {%0,%1,%2,%3};"
      : "+&f"(scores[0]), "+&f"(scores[1]), "+&f"(scores[2]), "+&f"(scores[3])
      : "r"(rows[0]), "r"(rows[1]), "r"(rows[2]), "r"(rows[3]), "r"(others[0]), "r"(others[1]));
#endif
}

}  // namespace warplens::cuda

#include "textflag.h"

#define BROADCAST(value, x, y) MOVL $value, AX; VMOVD AX, x; VPBROADCASTD x, y

// REDUCE reduces the eight lanes of Y0 with op, and leaves the result in the lowest lane.
#define REDUCE(op) \
	VEXTRACTI128 $1, Y0, X1; op X1, X0, X0; \
	VPSHUFD $0x4e, X0, X1; op X1, X0, X0;   \
	VPSHUFD $0xb1, X0, X1; op X1, X0, X0

// func findMaxAbsAVX2(values []float32) float32
TEXT ·findMaxAbsAVX2(SB), NOSPLIT, $0-28
	MOVQ  values_base+0(FP), SI
	MOVQ  values_len+8(FP), CX
	BROADCAST(0x7fffffff, X5, Y5)
	VPXOR Y0, Y0, Y0

loop:
	VPAND   (SI), Y5, Y1
	VPAND   32(SI), Y5, Y2
	VPAND   64(SI), Y5, Y3
	VPAND   96(SI), Y5, Y4
	VPMAXSD Y2, Y1, Y1
	VPMAXSD Y4, Y3, Y3
	VPMAXSD Y3, Y1, Y1
	VPMAXSD Y1, Y0, Y0
	ADDQ    $128, SI
	SUBQ    $32, CX
	JG      loop
	REDUCE(VPMAXSD)
	VMOVSS  X0, ret+24(FP)
	VZEROUPPER
	RET

// The pack instructions operate on each 128-bit lane separately. This permutation restores the element order.
DATA packedOrder<>+0(SB)/8, $0x0703060205010400
GLOBL packedOrder<>(SB), RODATA, $8

#define ROUND(from, y) VMULPS from, Y5, y; VCVTPS2DQ y, y

// func quantizeAVX2(bytes []int8, values []float32, scale float32) int32
TEXT ·quantizeAVX2(SB), NOSPLIT, $0-60
	MOVQ         bytes_base+0(FP), DI
	MOVQ         values_base+24(FP), SI
	MOVQ         values_len+32(FP), CX
	LEAQ         scale+48(FP), AX
	VBROADCASTSS (AX), Y5
	VPMOVZXBD    packedOrder<>(SB), Y6
	VPXOR        Y0, Y0, Y0

loop:
	ROUND((SI), Y1)
	ROUND(32(SI), Y2)
	ROUND(64(SI), Y3)
	ROUND(96(SI), Y4)
	VPADDD    Y2, Y1, Y7
	VPADDD    Y4, Y3, Y8
	VPADDD    Y8, Y7, Y7
	VPADDD    Y7, Y0, Y0
	VPACKSSDW Y2, Y1, Y1
	VPACKSSDW Y4, Y3, Y3
	VPACKSSWB Y3, Y1, Y1
	VPERMD    Y1, Y6, Y1
	VMOVDQU   Y1, (DI)
	ADDQ      $128, SI
	ADDQ      $32, DI
	SUBQ      $32, CX
	JG        loop
	REDUCE(VPADDD)
	VMOVD     X0, AX
	MOVL      AX, ret+56(FP)
	VZEROUPPER
	RET

// VPDPBUSD requires one unsigned operand, so 128 is added to the weights. Each
// sum starts from -128 times its row's sum, which cancels the added 128.
#define INIT_SUMS(low, high) VPBROADCASTD (AX), low; VPMULLD Z19, low, low; VMOVDQA32 low, high; ADDQ $4, AX
#define DOT(quad, low, high) VPBROADCASTD quad, Z18; VPDPBUSD Z18, Z16, low; VPDPBUSD Z18, Z17, high
#define STORE(low, high) VMOVDQU32 low, (AX); VMOVDQU32 high, 64(AX); ADDQ $128, AX
#define EACH_ROW(do) do(Z0, Z1); do(Z2, Z3); do(Z4, Z5); do(Z6, Z7); do(Z8, Z9); do(Z10, Z11); do(Z12, Z13); do(Z14, Z15)

// func multiplyVNNI(product *tile, rows []int8, rowSums *[TileRows]int32, strip []int8, rowCount int)
TEXT ·multiplyVNNI(SB), NOSPLIT, $0-72
	BROADCAST(-128, X0, Z19)
	BROADCAST(0x80808080, X0, Z20)
	MOVQ rows_base+8(FP), SI
	MOVQ rows_len+16(FP), R8
	MOVQ rowSums+32(FP), AX
	MOVQ strip_base+40(FP), BX
	SHRQ $3, R8             // the row stride
	LEAQ (R8)(R8*2), R9     // three row strides
	LEAQ (SI)(R8*4), DI     // the address of row 4
	MOVQ R8, CX
	EACH_ROW(INIT_SUMS)

depthLoop:
	VPXORD (BX), Z20, Z16
	VPXORD 64(BX), Z20, Z17
	DOT((SI), Z0, Z1)
	DOT((SI)(R8*1), Z2, Z3)
	DOT((SI)(R8*2), Z4, Z5)
	DOT((SI)(R9*1), Z6, Z7)
	DOT((DI), Z8, Z9)
	DOT((DI)(R8*1), Z10, Z11)
	DOT((DI)(R8*2), Z12, Z13)
	DOT((DI)(R9*1), Z14, Z15)
	ADDQ   $4, SI
	ADDQ   $4, DI
	ADDQ   $128, BX
	SUBQ   $4, CX
	JG     depthLoop

	MOVQ product+0(FP), AX
	EACH_ROW(STORE)
	VZEROUPPER
	RET

// In multiplyAVX2 the inputs are the unsigned operand. Y8 holds a quad (four input bytes), and Y15 holds 16-bit ones.
// If a quad has a negative byte, its signs are applied to the weights, and Y9 holds its absolute values.
#define WIDEN_AND_ADD(sum) VPMADDWD Y15, Y10, Y10; VPADDD Y10, sum, sum
#define UNSIGNED_DOT(from, sum) VPMADDUBSW from, Y8, Y10; WIDEN_AND_ADD(sum)
#define SIGNED_DOT(from, sum) VMOVDQU from, Y10; VPSIGNB Y8, Y10, Y10; VPMADDUBSW Y10, Y9, Y10; WIDEN_AND_ADD(sum)
#define EACH_COLUMN_GROUP(do) do((BX)(AX*1), Y0); do(32(BX)(AX*1), Y1); do(64(BX)(AX*1), Y2); do(96(BX)(AX*1), Y3)

// PUSH_NONZERO shifts a bit into a mask for each quad of Y8 that is not 0. Y14 holds zeros.
#define PUSH_NONZERO(mask) VPCMPEQD Y14, Y8, Y9; VMOVMSKPS Y9, AX; XORL $255, AX; SHLQ $8, mask; ORQ AX, mask

// POP_QUAD clears the lowest set bit of mask, loads that bit's quad into Y8, and sets AX to the offset of the quad's weights.
#define POP_QUAD(mask) TZCNTQ mask, AX; VPBROADCASTD (SI)(AX*4), Y8; SHLQ $7, AX; LEAQ -1(mask), R12; ANDQ R12, mask

// Many quads are zero and few are negative, so each span of 64 quads is first classified into two bit masks.
// func multiplyAVX2(product *tile, rows []int8, rowSums *[TileRows]int32, strip []int8, rowCount int)
TEXT ·multiplyAVX2(SB), NOSPLIT, $0-72
	BROADCAST(0x00010001, X15, Y15)
	BROADCAST(0x80808080, X13, Y13)
	VPXOR Y14, Y14, Y14
	MOVQ  product+0(FP), DI
	MOVQ  rows_base+8(FP), SI
	MOVQ  rows_len+16(FP), R8
	SHRQ  $3, R8 // the row stride
	MOVQ  rowCount+64(FP), DX

rowLoop:
	MOVQ  strip_base+40(FP), BX
	MOVQ  R8, CX
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3

spanLoop:
	MOVQ    $256, R9
	CMPQ    CX, R9
	CMOVQLT CX, R9   // the span's length in bytes
	MOVQ    R9, R12
	XORL    R10, R10 // the mask of the span's nonzero quads
	XORL    R11, R11 // the mask of the span's quads with a negative byte

classifyLoop:
	VMOVDQU -32(SI)(R12*1), Y8
	PUSH_NONZERO(R10)
	VPAND   Y13, Y8, Y8
	PUSH_NONZERO(R11)
	SUBQ    $32, R12
	JG      classifyLoop
	XORQ    R11, R10
	JZ      checkSigned

unsignedLoop:
	POP_QUAD(R10)
	EACH_COLUMN_GROUP(UNSIGNED_DOT)
	JNZ unsignedLoop

checkSigned:
	TESTQ R11, R11
	JZ    spanEnd

signedLoop:
	POP_QUAD(R11)
	VPABSB Y8, Y9
	EACH_COLUMN_GROUP(SIGNED_DOT)
	JNZ    signedLoop

spanEnd:
	ADDQ R9, SI
	ADDQ $(64*128), BX
	SUBQ R9, CX
	JG   spanLoop

	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	ADDQ    $128, DI
	DECQ    DX
	JNZ     rowLoop
	VZEROUPPER
	RET

#define SCALE(offset) \
	VCVTDQ2PS offset(SI), Y0; VMULPS offset(BX), Y0, Y0; VMULPS Y1, Y0, Y0; VMAXPS Y2, Y0, Y0; VMOVUPS Y0, offset(DI)

// func dequantizeAVX2(out []float32, stride int, product *tile, rowScales *[TileRows]float32, colScales *[Tile]float32, floor float32)
TEXT ·dequantizeAVX2(SB), NOSPLIT, $0-60
	MOVQ         out_base+0(FP), DI
	MOVQ         stride+24(FP), R8
	MOVQ         product+32(FP), SI
	MOVQ         rowScales+40(FP), DX
	MOVQ         colScales+48(FP), BX
	LEAQ         floor+56(FP), AX
	VBROADCASTSS (AX), Y2
	MOVQ         $8, CX

rowLoop:
	VBROADCASTSS (DX), Y1
	SCALE(0)
	SCALE(32)
	SCALE(64)
	SCALE(96)
	LEAQ         (DI)(R8*4), DI
	ADDQ         $128, SI
	ADDQ         $4, DX
	DECQ         CX
	JNZ          rowLoop
	VZEROUPPER
	RET

#include "textflag.h"

// A row of the tile is two registers. Z16 and Z17 hold the current row of strip, a block of the right-hand matrix.
#define LOAD(low, high) VMOVUPS (AX), low; VMOVUPS 64(AX), high; ADDQ R11, AX
#define STORE(low, high) VMOVUPS low, (AX); VMOVUPS high, 64(AX); ADDQ R11, AX
#define MULADD(scale, low, high) VBROADCASTSS scale, Z18; VFMADD231PS Z16, Z18, low; VFMADD231PS Z17, Z18, high
#define EACH_ROW(do) do(Z0, Z1); do(Z2, Z3); do(Z4, Z5); do(Z6, Z7); do(Z8, Z9); do(Z10, Z11); do(Z12, Z13); do(Z14, Z15)

#define MULADD_PAIR(from, first, second) VMOVUPS from, Y10; VFMADD231PS Y10, Y8, first; VFMADD231PS Y10, Y9, second

// func mulAddTile512(sum *float32, sumStride int, a *float32, rowStride, colStride int, strip *float32, stripStride, depth int)
TEXT ·mulAddTile512(SB), NOSPLIT, $0-64
	MOVQ sum+0(FP), AX
	MOVQ sumStride+8(FP), R11
	MOVQ a+16(FP), SI
	MOVQ rowStride+24(FP), R8
	MOVQ colStride+32(FP), R10
	MOVQ strip+40(FP), BX
	MOVQ depth+56(FP), CX
	MOVQ stripStride+48(FP), R12
	SHLQ $2, R8
	SHLQ $2, R10
	SHLQ $2, R12
	SHLQ $2, R11
	LEAQ (R8)(R8*2), R9 // three row strides of a
	LEAQ (SI)(R8*4), DI // the address of row 4 of a
	EACH_ROW(LOAD)

depthLoop:
	VMOVUPS (BX), Z16
	VMOVUPS 64(BX), Z17
	MULADD((SI), Z0, Z1)
	MULADD((SI)(R8*1), Z2, Z3)
	MULADD((SI)(R8*2), Z4, Z5)
	MULADD((SI)(R9*1), Z6, Z7)
	MULADD((DI), Z8, Z9)
	MULADD((DI)(R8*1), Z10, Z11)
	MULADD((DI)(R8*2), Z12, Z13)
	MULADD((DI)(R9*1), Z14, Z15)
	ADDQ R10, SI
	ADDQ R10, DI
	ADDQ R12, BX
	DECQ CX
	JNZ  depthLoop

	MOVQ sum+0(FP), AX
	EACH_ROW(STORE)
	VZEROUPPER
	RET

// AVX2 has half as many registers as AVX-512, of half the width, so this kernel computes the tile two rows at a time.
// func mulAddTile256(sum *float32, sumStride int, a *float32, rowStride, colStride int, strip *float32, stripStride, depth int)
TEXT ·mulAddTile256(SB), NOSPLIT, $0-64
	MOVQ sum+0(FP), AX
	MOVQ sumStride+8(FP), R11
	MOVQ a+16(FP), DI
	MOVQ rowStride+24(FP), R8
	MOVQ colStride+32(FP), R10
	MOVQ stripStride+48(FP), R12
	SHLQ $2, R12
	MOVQ $4, DX

rowPairLoop:
	MOVQ    DI, SI
	MOVQ    strip+40(FP), BX
	MOVQ    depth+56(FP), CX
	VMOVUPS (AX), Y0
	VMOVUPS 32(AX), Y1
	VMOVUPS 64(AX), Y2
	VMOVUPS 96(AX), Y3
	VMOVUPS (AX)(R11*4), Y4
	VMOVUPS 32(AX)(R11*4), Y5
	VMOVUPS 64(AX)(R11*4), Y6
	VMOVUPS 96(AX)(R11*4), Y7

depthLoop:
	VBROADCASTSS (SI), Y8
	VBROADCASTSS (SI)(R8*4), Y9
	MULADD_PAIR((BX), Y0, Y4)
	MULADD_PAIR(32(BX), Y1, Y5)
	MULADD_PAIR(64(BX), Y2, Y6)
	MULADD_PAIR(96(BX), Y3, Y7)
	LEAQ         (SI)(R10*4), SI
	ADDQ         R12, BX
	DECQ         CX
	JNZ          depthLoop

	VMOVUPS Y0, (AX)
	VMOVUPS Y1, 32(AX)
	VMOVUPS Y2, 64(AX)
	VMOVUPS Y3, 96(AX)
	VMOVUPS Y4, (AX)(R11*4)
	VMOVUPS Y5, 32(AX)(R11*4)
	VMOVUPS Y6, 64(AX)(R11*4)
	VMOVUPS Y7, 96(AX)(R11*4)
	LEAQ    (AX)(R11*8), AX
	LEAQ    (DI)(R8*8), DI
	DECQ    DX
	JNZ     rowPairLoop
	VZEROUPPER
	RET

// func relu(values, inputs *float32, count int)
TEXT ·relu(SB), NOSPLIT, $0-24
	MOVQ   values+0(FP), DI
	MOVQ   inputs+8(FP), SI
	MOVQ   count+16(FP), CX
	VXORPS Y0, Y0, Y0

loop:
	VCMPPS  $1, (SI), Y0, Y1 // 0 < input
	VANDPS  (DI), Y1, Y1
	VMOVUPS Y1, (DI)
	ADDQ    $32, SI
	ADDQ    $32, DI
	SUBQ    $8, CX
	JG      loop
	VZEROUPPER
	RET

// func cpuid(leaf uint32) (a, b, c uint32)
TEXT ·cpuid(SB), NOSPLIT, $0-20
	MOVL leaf+0(FP), AX
	XORL CX, CX
	CPUID
	MOVL AX, a+8(FP)
	MOVL BX, b+12(FP)
	MOVL CX, c+16(FP)
	RET

// func readXCR0() uint32
TEXT ·readXCR0(SB), NOSPLIT, $0-4
	XORL CX, CX
	XGETBV
	MOVL AX, ret+0(FP)
	RET

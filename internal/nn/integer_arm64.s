#include "textflag.h"

// Go's assembler lacks these instructions. Their arguments are the numbers of vector registers.
#define SMULL(m, n, d) WORD $(0x0e20c000 | m<<16 | n<<5 | d)
#define SMULL2(m, n, d) WORD $(0x4e20c000 | m<<16 | n<<5 | d)
#define SMLAL(m, n, d) WORD $(0x0e208000 | m<<16 | n<<5 | d)
#define SMLAL2(m, n, d) WORD $(0x4e208000 | m<<16 | n<<5 | d)
#define SADALP(n, d) WORD $(0x4e606800 | n<<5 | d)

// DOT multiplies two groups of four input bytes, V16 and V17, by their weights for four columns, and adds the products
// to the registers low and high. Each of those registers accumulates two columns, in two lanes for each column.
#define DOT(weights0, weights1, low, high) \
	SMULL(weights0, 16, 18); SMULL2(weights0, 16, 19);   \
	SMLAL(weights1, 17, 18); SMLAL2(weights1, 17, 19); \
	SADALP(18, low); SADALP(19, high)

#define LOAD \
	VLD1.P 64(R4), [V20.B16, V21.B16, V22.B16, V23.B16]; \
	VLD1.P 64(R5), [V24.B16, V25.B16, V26.B16, V27.B16]

#define CLEAR(a, b, c, d) VMOVI $0, a.B16; VMOVI $0, b.B16; VMOVI $0, c.B16; VMOVI $0, d.B16

#define STORE(a, b, c, d) \
	VADDP b.S4, a.S4, V18.S4; VADDP d.S4, c.S4, V19.S4; VST1.P [V18.S4, V19.S4], 32(R0)

// func multiplyNEON(product *tile, rows []int8, rowSums *[TileRows]int32, strip []int8, rowCount int)
TEXT ·multiplyNEON(SB), NOSPLIT, $0-72
	MOVD product+0(FP), R0
	MOVD rows_base+8(FP), R1
	MOVD rows_len+16(FP), R2
	LSR  $3, R2              // the row stride
	MOVD $8, R3

rowLoop:
	MOVD strip_base+40(FP), R4
	MOVD R2, R6
	CLEAR(V0, V1, V2, V3)
	CLEAR(V4, V5, V6, V7)
	CLEAR(V8, V9, V10, V11)
	CLEAR(V12, V13, V14, V15)

depthLoop:
	VLD2R.P 8(R1), [V16.S4, V17.S4]
	ADD     $128, R4, R5
	LOAD
	DOT(20, 24, 0, 1)
	DOT(21, 25, 2, 3)
	DOT(22, 26, 4, 5)
	DOT(23, 27, 6, 7)
	LOAD
	DOT(20, 24, 8, 9)
	DOT(21, 25, 10, 11)
	DOT(22, 26, 12, 13)
	DOT(23, 27, 14, 15)
	MOVD    R5, R4
	SUBS    $8, R6
	BGT     depthLoop

	STORE(V0, V1, V2, V3)
	STORE(V4, V5, V6, V7)
	STORE(V8, V9, V10, V11)
	STORE(V12, V13, V14, V15)
	SUBS $1, R3
	BGT  rowLoop
	RET

// A multiplier in the style of many published ones: it has RAM ports, start and done.
//
// For each position of the sparse vector, the dense one is shifted up and added to a sum of 2N
// bits. A last pass adds the sum's upper half to its lower half, and writes the product.
module ram_mult #(
  parameter N = 17669,
  parameter WEIGHT = 67,
  parameter BUS_WIDTH = 64,

  parameter WORDS = (N + BUS_WIDTH - 1) / BUS_WIDTH,
  parameter ADDR_BITS = WORDS > 1 ? $clog2(WORDS) : 1,
  parameter ROW_BITS = WEIGHT > 1 ? $clog2(WEIGHT) : 1
) (
  input  wire clk_i,
  input  wire rst_ni,

  input  wire start_i,
  input  wire [$clog2(WEIGHT+1)-1:0] weight_i,
  output reg  done_o,

  // Each RAM gives its data one cycle after the address.
  output wire [ADDR_BITS-1:0] dense_addr_o,
  input  wire [BUS_WIDTH-1:0] dense_data_i,
  output wire [ROW_BITS-1:0] sparse_addr_o,
  input  wire [$clog2(N)-1:0] sparse_data_i,

  output wire product_write_o,
  output wire [ADDR_BITS-1:0] product_addr_o,
  output wire [BUS_WIDTH-1:0] product_data_o
);
  localparam W = BUS_WIDTH;
  localparam IDLE = 0, CLEAR = 1, FETCH = 2, READ = 3, ADD = 4, UPPER = 5, NEXT = 6, LOWER = 7;
  localparam WRITE = 8;

  reg [3:0] state;
  reg [ADDR_BITS+1:0] word, address;
  reg [$clog2(WEIGHT+1)-1:0] index;
  reg [W-1:0] sum[0:2*WORDS];
  reg [W-1:0] sum_word, earlier;
  reg [2*W-1:0] upper;

  wire [W-1:0] dense_word = word == WORDS ? 0 : dense_data_i;
  wire [2*W-1:0] shifted = {dense_word, earlier} << (sparse_data_i % W);
  wire [W-1:0] mask = {W{1'b1}} >> (word == WORDS - 1 ? WORDS * W - N : 0);

  assign dense_addr_o = word;
  assign sparse_addr_o = index;
  assign product_write_o = state == WRITE;
  assign product_addr_o = word;
  assign product_data_o = (sum_word ^ upper[N%W+:W]) & mask;

  always @(*) begin
    case (state)
      READ, ADD: address = sparse_data_i / W + word;
      UPPER: address = N / W + word;
      NEXT: address = N / W + word + 1;
      default: address = word;
    endcase
  end

  always @(posedge clk_i) begin
    if (state == CLEAR || state == ADD) sum[address] <= state == ADD ? sum_word ^ shifted[2*W-1:W] : 0;
    else sum_word <= sum[address];
    if (state == NEXT || state == LOWER) upper <= {sum_word, upper[2*W-1:W]};

    done_o <= 0;
    case (state)
      IDLE: if (start_i) begin
        {word, index} <= 0;
        state <= CLEAR;
      end
      CLEAR: begin
        word <= word + 1;
        if (word == 2 * WORDS) state <= FETCH;
      end
      FETCH: begin
        {word, earlier} <= 0;
        state <= index == weight_i ? UPPER : READ;
      end
      READ: state <= ADD;
      ADD: begin
        earlier <= dense_word;
        word <= word + 1;
        if (word == WORDS) index <= index + 1;
        state <= word == WORDS ? FETCH : READ;
      end
      UPPER: state <= NEXT;
      NEXT: state <= LOWER;
      LOWER: state <= WRITE;
      default: begin
        word <= word + 1;
        done_o <= word == WORDS - 1;
        state <= word == WORDS - 1 ? IDLE : UPPER;
      end
    endcase
    if (!rst_ni) state <= IDLE;
  end
endmodule

mod command;
mod cuda_headers;
mod port;

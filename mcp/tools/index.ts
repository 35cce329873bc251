import { proposeTool } from './propose.ts';
import { readTool } from './read.ts';
import { searchTool } from './search.ts';
import { startTool } from './start.ts';
import { tableTool } from './table.ts';
import type { Tool } from './tool.ts';

export const TOOLS: Tool[] = [startTool, tableTool, readTool, searchTool, proposeTool];

import { defineCollection } from 'astro/content/config';
import { fingerpostLoader } from '../loader.ts';

export const collections = { fingerpost: defineCollection({ loader: fingerpostLoader() }) };

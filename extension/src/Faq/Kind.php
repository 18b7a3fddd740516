<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq;

/** What a page of the FAQ is. */
enum Kind: string {
	case Question = 'question';
	case Answer = 'answer';
	case Elaboration = 'elaboration';
	case Rebuttal = 'rebuttal';
}
